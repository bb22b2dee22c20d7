// The part of gifenc that gif.js uses. The package has no types of its own.
declare module "gifenc" {
  type Palette = number[][];

  interface Encoder {
    writeHeader(): void;
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: {
        first: boolean;
        palette?: Palette;
        delay: number;
        dispose: number;
        transparent: boolean;
        transparentIndex: number;
      },
    ): void;
    finish(): void;
    reset(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  }

  const gifenc: {
    GIFEncoder(options: { auto: boolean }): Encoder;
    quantize(rgba: Uint8Array, colours: number, options: { format: string }): Palette;
    nearestColorIndex(palette: Palette, colour: number[]): number;
  };
  export default gifenc;
}
