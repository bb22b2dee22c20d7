// Walls, floor, window and light. The window is in the left wall.
#declare Left = -2.9;
#declare Back = 2.4;
#declare Right = 3.2;
#declare Front = -3.4;
#declare Ceiling = 2.8;
#declare WindowLow = <Left, -1.6, 0.98>;
#declare WindowHigh = <Left, 1.85, 2.45>;

difference {
  box { <Left - 0.2, Front - 0.2, -0.2>, <Right + 0.2, Back + 0.2, Ceiling + 0.2> }
  box { <Left, Front, -0.1>, <Right, Back, Ceiling> }
  box { WindowLow - x, WindowHigh + x * 0.1 }
  texture { Plaster }
}
#declare Skirting = Satin(<0.13, 0.14, 0.145>)
Block(<Left, Back - 0.01, -0.01>, <Right, Back + 0.01, 0.08>, 0.003, Skirting)
Block(<Left - 0.01, Front, -0.01>, <Left + 0.01, Back, 0.08>, 0.003, Skirting)
Block(<Left + 0.9, Back - 0.022, 0.08>, <Right, Back + 0.01, 0.125>, 0.004, Ivory)

// Vinyl tiles, each a slightly different shade.
#declare Tile = 0.45;
#declare Vinyl = finish { specular albedo 0.02 roughness 0.03 reflection { 0.02, 0.55 falloff 4 } conserve_energy }
box { <Left, Front, -0.05>, <Right, Back, -0.001> Matte(0.12) }
#for (I, -7, 7)
  #for (J, -8, 5)
    #local Shade = <0.235, 0.265, 0.255> * Between(0.95, 1.05);
    box {
      <-Tile / 2 + 0.001, -Tile / 2 + 0.001, -0.01>, <Tile / 2 - 0.001, Tile / 2 - 0.001, 0>
      texture {
        pigment {
          granite
          colour_map { [0 rgb Shade * 1.07] [0.45 rgb Shade * 0.98] [1 rgb Shade * 0.8] }
          scale <0.22, 0.1, 0.2> translate z * Between(0, 50) rotate z * 90 * mod(I + J + 20, 2)
        }
        normal { bumps 0.09 scale 0.00002 }
        finish { Vinyl }
      }
      translate <I, J, 0> * Tile
    }
  #end
#end

// Hazard tape at the corners of the rig's reach.
#declare Tape = texture {
  pigment { gradient x colour_map { [0.5 rgb <0.72, 0.5, 0.03>] [0.5 rgb 0.03] } scale 0.07 rotate z * 45 }
  finish { specular albedo 0.03 roughness 0.02 }
}
#for (Corner, 0, 3)
  union {
    box { <0.28, 0.5, 0>, <0.545, 0.545, 0.0004> }
    box { <0.5, 0.28, 0>, <0.545, 0.545, 0.0006> }
    texture { Tape }
    rotate z * (90 * Corner + Between(-0.5, 0.5))
  }
#end

// The window: frame, sill, and a blind that is half down.
#declare WindowFrame = Satin(<0.55, 0.56, 0.57>)
#for (I, 0, 4)
  #local Y = WindowLow.y + (WindowHigh.y - WindowLow.y) * I / 4;
  Block(<Left - 0.16, Y - 0.028, WindowLow.z>, <Left - 0.1, Y + 0.028, WindowHigh.z>, 0.004, WindowFrame)
#end
Block(WindowLow - x * 0.16, <Left - 0.1, WindowHigh.y, WindowLow.z + 0.05>, 0.004, WindowFrame)
Block(WindowLow - <0.1, 0.03, 0.025>, <Left + 0.04, WindowHigh.y + 0.03, WindowLow.z + 0.003>, 0.004, Ivory)
#for (Z, 1.6, WindowHigh.z, 0.042)
  box { <-0.022, WindowLow.y + 0.01, 0>, <0.022, WindowHigh.y - 0.01, 0.002> rotate y * 8 translate <Left - 0.045, 0, Z> texture { Paper } }
#end

// Outside: overexposed trees under a white sky.
box {
  <Left - 5, -12, -4>, <Left - 4.9, 16, 12>
  pigment {
    gradient z
    pigment_map {
      [0.25 granite colour_map { [0.1 rgb <0.36, 0.55, 0.26>] [0.6 rgb <1.5, 1.7, 1.2>] } scale <1, 3, 0.15>]
      [0.4 rgb <1.9, 2.2, 2.6>]
    }
    scale <1, 1, 16> translate -z * 4 warp { turbulence 0.9 }
  }
  finish { diffuse 0 emission Exposure }
  no_shadow
}

light_source { <-20, -11, 16>, rgb <1, 0.88, 0.7> * 2.0 * Exposure area_light x * 0.22, y * 0.22, 2, 2 jitter circular orient }
light_source {
  <Left + 0.06, 0.1, 1.75>, rgb <0.9, 0.96, 1.05> * 0.7 * Exposure
  area_light y * 3, z * 1.2, 4, 2 jitter
  spotlight point_at <0, 0.1, 1.2> radius 0 falloff 100 tightness 0
  fade_distance 2.4 fade_power 2
}
#macro CeilingLamp(X, Y)
  light_source {
    <X, Y, Ceiling - 0.05>, rgb <1, 0.96, 0.9> * 0.2 * Exposure
    area_light x * 1.4, y * 0.9, 2, 2 jitter
    fade_distance 2.2 fade_power 2
  }
#end
CeilingLamp(-0.9, 0.6)
CeilingLamp(1.4, 0.7)
CeilingLamp(0.2, -1.7)
