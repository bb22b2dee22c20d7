/** Milliseconds. Safari reads the address some time after the click. */
const KEEP_ADDRESS = 60_000;

/**
 * Offers `blob` to the visitor as a file.
 * @param {Blob} blob
 * @param {string} fileName
 */
export function download(blob, fileName) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS);
}
