// What stands on the benches, placed like the furniture.

#macro Knob(X, Y, Z, Radius, Surface)
  cylinder { <X, Y, Z>, <X, Y - 0.014, Z>, Radius texture { Surface } }
#end

// A decaying wave on a screen that faces -y.
#macro Trace(Corner, Width, Height, Turns, Colour)
  #local Points = array[25];
  #for (I, 0, 24)
    #local Points[I] = Corner + <Width * I / 24, 0, Height / 2 * (1 + exp(-I / 11) * cos(2 * pi * Turns * I / 24))>;
  #end
  #local Light = Glow(Colour)
  object { Wire(Points, 0.0014, Light) no_shadow no_radiosity }
#end

#declare Oscilloscope = union {
  Block(<0, -0.14, 0.012>, <0.36, 0, 0.2>, 0.012, Ivory)
  box { <0.03, -0.13, 0>, <0.33, -0.01, 0.02> texture { Black } }
  box { <0.016, -0.142, 0.045>, <0.215, -0.13, 0.185> Gloss(<0.004, 0.006, 0.012>, 0.02) }
  Trace(<0.026, -0.143, 0.1>, 0.18, 0.075, 3, <1.2, 1, 0.1>)
  Trace(<0.026, -0.143, 0.055>, 0.18, 0.05, 5, <0.1, 0.9, 1.2>)
  #for (I, 0, 11)
    Knob(0.24 + 0.032 * mod(I, 4), -0.14, 0.085 + 0.04 * div(I, 4), (mod(I, 3) ? 0.006 : 0.011), Charcoal)
  #end
  #for (I, 0, 3) Knob(0.24 + 0.032 * I, -0.14, 0.04, 0.007, Steel) #end
}

#macro Meter(Reading, Colour, Case)
  union {
    Block(<0, -0.28, 0.008>, <0.25, 0, 0.105>, 0.006, Case)
    box { <0.02, -0.26, 0>, <0.23, -0.02, 0.01> texture { Black } }
    box { <0.014, -0.282, 0.05>, <0.14, -0.27, 0.094> texture { Black } }
    text { ttf "crystal.ttf" Reading 0.001, 0 scale <0.042, 0.042, 1> rotate x * 90 translate <0.022, -0.282, 0.059> Glow(Colour) no_radiosity }
    Knob(0.2, -0.28, 0.072, 0.017, Charcoal)
    #for (I, 0, 4) box { <0.016 + I * 0.025, -0.284, 0.022>, <0.034 + I * 0.025, -0.27, 0.034> Matte(0.3) } #end
    #local Red = Satin(<0.5, 0.02, 0.015>)
    Knob(0.18, -0.28, 0.03, 0.007, Red)
    Knob(0.215, -0.28, 0.03, 0.007, Black)
  }
#end

// Centred on x = 0: source code on the left of its screen, plots on the right.
#macro Monitor()
  union {
    Block(<-0.11, -0.17, 0>, <0.11, 0, 0.012>, 0.005, Black)
    Block(<-0.025, -0.06, 0>, <0.025, -0.035, 0.3>, 0.005, Black)
    Block(<-0.275, -0.09, 0.12>, <0.275, -0.06, 0.45>, 0.005, Black)
    union {
      box { <-0.265, -0.091, 0.135>, <0.265, -0.08, 0.44> Glow(<0.018, 0.024, 0.036>) }
      #for (I, 0, 19)
        #local X = -0.25 + 0.014 * floor(Between(0, 3));
        #for (Word, 0, floor(Between(0, 4)))
          #local Length = Between(0.015, 0.045);
          box { <X, -0.092, 0.42 - I * 0.014>, <X + Length, -0.09, 0.425 - I * 0.014> Glow(AnyColour() * 0.6 + 0.15) }
          #local X = X + Length + 0.006;
        #end
      #end
      box { <0.02, -0.092, 0.15>, <0.255, -0.09, 0.43> Glow(<0.62, 0.66, 0.7>) }
      no_radiosity
    }
    Trace(<0.035, -0.093, 0.3>, 0.205, 0.11, 2.5, <0.01, 0.08, 0.4>)
    Trace(<0.035, -0.093, 0.17>, 0.205, 0.11, 4, <0.6, 0.1, 0.01>)
    Block(<-0.22, -0.42, 0>, <0.18, -0.29, 0.016>, 0.004, Black)
    #for (I, 0, 74)
      box { 0, <0.02, 0.018, 0.022> translate <-0.212 + 0.026 * mod(I, 15), -0.413 + 0.024 * div(I, 15), 0> texture { Charcoal } }
    #end
    sphere { 0, 1 scale <0.03, 0.052, 0.028> translate <0.28, -0.35, 0.004> texture { Black } }
  }
#end

#macro Bin(Colour)
  union {
    difference {
      box { <0, -0.2, 0>, <0.125, 0, 0.1> }
      box { <0.005, -0.195, 0.005>, <0.12, -0.005, 0.2> }
      plane { <0, 1, -1>, 0 translate <0, -0.2, 0.05> }
      Satin(Colour)
    }
    box { <0.03, -0.201, 0.014>, <0.095, -0.2, 0.038> texture { Paper } }
  }
#end

#macro PartsCabinet(Columns, Rows)
  union {
    Block(<0, -0.15, 0>, <Columns * 0.07 + 0.014, 0, Rows * 0.05 + 0.014>, 0.003, Charcoal)
    #for (I, 0, Columns * Rows - 1)
      union {
        box { <0, -0.156, 0>, <0.063, -0.1, 0.043> Satin(<0.4, 0.43, 0.45> * Between(0.7, 1.15)) }
        box { <0.012, -0.162, 0.02>, <0.051, -0.1, 0.036> texture { Paper } }
        translate <0.01 + mod(I, Columns) * 0.07, 0, 0.01 + div(I, Columns) * 0.05>
      }
    #end
  }
#end

#macro Spool(Colour)
  union {
    cylinder { <0, 0, 0.05>, <0.05, 0, 0.05>, 0.04 Satin(Colour) }
    cylinder { <-0.003, 0, 0.05>, <0, 0, 0.05>, 0.05 texture { Ivory } }
    cylinder { <0.05, 0, 0.05>, <0.053, 0, 0.05>, 0.05 texture { Ivory } }
  }
#end

// A test lead that hangs in a loop from the origin.
#macro Lead(Length, Colour)
  #local Points = array[6] {
    <0, 0, 0>, <-0.006, -0.004, -Length * 0.5>, <Between(-0.02, -0.008), -0.01, -Length * 0.93>,
    <0.008, -0.01, -Length>, <Between(0.015, 0.03), -0.006, -Length * 0.75>, <0.012, 0, 0>
  }
  #local Sleeve = Satin(Colour)
  Wire(Points, 0.003, Sleeve)
#end

#declare Mug = union {
  difference { cylinder { 0, z * 0.095, 0.04 } cylinder { z * 0.01, z, 0.036 } }
  torus { 0.026, 0.006 translate <0.045, 0, 0.05> }
  Satin(<0.75, 0.74, 0.7>)
}

#declare Socket = union {
  Block(<0, -0.008, 0>, <0.07, 0.002, 0.12>, 0.003, Ivory)
  #for (I, 0, 3)
    box { 0, <0.004, 0.002, 0.014> translate <0.026 + 0.014 * mod(I, 2), -0.009, 0.03 + 0.045 * div(I, 2)> texture { Black } }
  #end
}
