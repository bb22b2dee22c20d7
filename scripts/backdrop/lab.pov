// The lab room behind the rig on the home page. `node scripts/backdrop/render.js` renders it.
// Metres, z up, with the origin on the floor where the rig stands. Light is at a quarter of its
// final strength, which leaves the window room to be bright before the tone curve.
#version 3.7;
global_settings {
  assumed_gamma 1
  max_trace_level 3
  radiosity {
    pretrace_start 0.04 pretrace_end 0.004
    #if (image_width > 1000) count 220 error_bound 0.55 #else count 40 error_bound 1.2 #end
    nearest_count 12 low_error_factor 0.6
    recursion_limit 2 minimum_reuse 0.006 brightness 1 always_sample off
  }
}

#include "camera.inc"
#include "materials.inc"
#include "furniture.inc"
#include "instruments.inc"
#include "whiteboard.inc"
#include "room.inc"

Camera(<0.9, -2.7, 1.25>, <0, 0, 0.72>, 40)

// The bench, on the right.
union {
  Table(1.9, 0.72, 0.8, Charcoal)
  box { <0.45, -0.68, 0.8>, <1.25, -0.3, 0.803> Matte(<0.05, 0.2, 0.24>) }
  object { Oscilloscope rotate z * 8 translate <0.1, -0.2, 0.8> }
  object { Meter("24.00", <0.2, 1.3, 0.5>, Ivory) translate <0.56, -0.04, 0.8> }
  object { Meter("1.372", <1.6, 0.2, 0.1>, Charcoal) rotate z * -3 translate <0.56, -0.03, 0.905> }
  object { Monitor() rotate z * -12 translate <1.32, -0.1, 0.8> }
  object { Mug translate <0.18, -0.56, 0.8> }
  box { 0, <0.16, 0.1, 0.012> rotate z * 15 translate <0.62, -0.6, 0.803> Satin(<0.01, 0.14, 0.04>) }
  #declare RedSleeve = Satin(<0.5, 0.02, 0.015>)
  Wire(array[5] { <0.74, -0.33, 0.935>, <0.76, -0.4, 0.9>, <0.84, -0.46, 0.81>, <0.8, -0.56, 0.808>, <0.72, -0.54, 0.82> }, 0.003, RedSleeve)
  Wire(array[6] { <0.36, -0.32, 0.84>, <0.37, -0.42, 0.81>, <0.34, -0.72, 0.805>, <0.42, -0.75, 0.6>, <0.52, -0.72, 0.805>, <0.63, -0.55, 0.82> }, 0.003, Black)

  #for (Level, 0, 1)
    Block(<0, -0.28, 1.36 + Level * 0.38>, <1.9, 0, 1.385 + Level * 0.38>, 0.003, Beech)
  #end
  #for (I, 0, 2)
    Block(<0.06 + I * 0.875, -0.025, 0.8>, <0.09 + I * 0.875, 0, 2.2>, 0.003, Charcoal)
  #end
  #for (I, 0, 4)
    object { Bin((I = 3 ? <0.75, 0.45, 0.02> : <0.02, 0.12, 0.42>)) translate <0.11 + I * 0.135, -Between(0.05, 0.075), 1.385> }
  #end
  object { PartsCabinet(6, 5) translate <0.98, -0.08, 1.385> }
  #for (I, 0, 3) object { Spool(Palette[2 + I] * 1.3) translate <1.48 + I * 0.07, -0.2, 1.385> } #end
  object { Books(0.5, true) translate <0.11, 0, 1.765> }
  object { Carton(0.36, 0.25, 0.2) translate <0.72, -0.03, 1.765> }
  object { Carton(0.3, 0.25, 0.26) translate <1.2, -0.02, 1.765> }

  object { Carton(0.46, 0.36, 0.3) rotate z * 4 translate <0.16, -0.14, 0> }
  object { Carton(0.32, 0.28, 0.17) rotate z * -7 translate <0.22, -0.15, 0.3> }
  #declare ToolRed = Gloss(<0.42, 0.025, 0.02>, 0.08)
  object { Drawers(0.55, 0.45, 0.68, 5, ToolRed) translate <1.2, -0.24, 0> }
  translate <0.45, Back - 0.02, 0>
}
object { Stool translate <1.25, 1.4, 0> }

// The back wall stays calm where the thin rods stand in front of it.
object { Whiteboard translate <-1.85, Back, 1.02> }
object { Socket translate <-1.55, Back, 0.26> }
union {
  Block(<0, -0.03, 0>, <0.26, 0, 0.02>, 0.004, Steel)
  #for (I, 0, 5) object { Lead(Between(0.42, 0.66), Palette[mod(I * 2, 7)] * 1.2) translate <0.02 + I * 0.042, -0.025, 0> } #end
  translate <0.09, Back, 1.72>
}
object { Bookcase(0.8) translate <Left + 0.06, Back - 0.02, 0> }

// The desk, under the window.
union {
  Table(1.5, 0.68, 0.72, Ivory)
  object { Drawers(0.4, 0.52, 0.61, 3, Ivory) translate <0.1, -0.1, 0> }
  object { Monitor() rotate z * -14 translate <0.85, -0.1, 0.72> }
  object { Plant(0.46, 30) translate <1.36, -0.2, 0.72> }
  #for (I, 0, 2)
    box { <-0.1, -0.14, 0>, <0.1, 0.14, 0.024> rotate z * Between(-14, 14) translate <0.32, -0.45, 0.72 + I * 0.025> Satin(Palette[I]) }
  #end
  object { Chair rotate z * 205 translate <0.95, -0.72, 0> }
  rotate z * 90
  translate <Left + 0.1, 0.3, 0>
}
