// Each piece stands on z = 0 with its back on y = 0, faces -y, and runs from x = 0 to its width.

#macro Table(Width, Depth, Height, Frame)
  union {
    Block(<0, -Depth, Height - 0.035>, <Width, 0, Height>, 0.004, Beech)
    #for (Side, 0, 1)
      #local X = 0.04 + Side * (Width - 0.12);
      Block(<X, -Depth + 0.04, 0.02>, <X + 0.04, -Depth + 0.08, Height - 0.035>, 0.004, Frame)
      Block(<X, -0.08, 0.02>, <X + 0.04, -0.04, Height - 0.035>, 0.004, Frame)
      Block(<X, -Depth + 0.06, 0.14>, <X + 0.04, -0.06, 0.18>, 0.004, Frame)
      Block(<X, -Depth + 0.06, Height - 0.09>, <X + 0.04, -0.06, Height - 0.035>, 0.004, Frame)
      cylinder { <X + 0.02, -Depth + 0.06, 0>, <X + 0.02, -Depth + 0.06, 0.02>, 0.022 texture { Black } }
      cylinder { <X + 0.02, -0.06, 0>, <X + 0.02, -0.06, 0.02>, 0.022 texture { Black } }
    #end
    Block(<0.06, -Depth + 0.045, Height - 0.09>, <Width - 0.06, -Depth + 0.07, Height - 0.035>, 0.003, Frame)
  }
#end

#declare Castor = union {
  cylinder { <-0.02, 0, 0.028>, <0.02, 0, 0.028>, 0.028 texture { Black } }
  cylinder { <0, 0.012, 0.03>, <0, 0.012, 0.085>, 0.011 texture { Steel } }
}

#macro Drawers(Width, Depth, Height, Count, Paint)
  union {
    Block(<0, -Depth, 0.08>, <Width, 0, Height>, 0.008, Paint)
    box { <0.016, -Depth - 0.001, 0.1>, <Width - 0.016, -Depth + 0.01, Height - 0.025> texture { Black } }
    #local Pitch = (Height - 0.12) / Count;
    #for (I, 0, Count - 1)
      #local Z = 0.1 + I * Pitch;
      Block(<0.02, -Depth - 0.012, Z + 0.003>, <Width - 0.02, -Depth + 0.01, Z + Pitch - 0.004>, 0.003, Paint)
      Block(<0.05, -Depth - 0.03, Z + Pitch - 0.035>, <Width - 0.05, -Depth, Z + Pitch - 0.018>, 0.004, Steel)
    #end
    #for (I, 0, 3)
      object { Castor rotate z * Between(0, 180) translate <0.05 + mod(I, 2) * (Width - 0.1), -0.05 - div(I, 2) * (Depth - 0.1), 0> }
    #end
  }
#end

// A row of books or ring binders, from x = 0.
#macro Books(Length, AreBinders)
  union {
    #local X = 0;
    #local Colour = AnyColour();
    #while (X < Length - 0.05)
      #local Thickness = (AreBinders ? 0.058 : Between(0.016, 0.045));
      #local Height = (AreBinders ? 0.3 : Between(0.2, 0.28));
      #local Front = -(AreBinders ? Between(0.27, 0.285) : Between(0.22, 0.27));
      #if (!AreBinders | rand(Chance) < 0.35) #local Colour = AnyColour(); #end
      #local Cover = Satin(Colour)
      Block(<X, Front, 0>, <X + Thickness, -0.04, Height>, 0.004, Cover)
      #if (AreBinders)
        box { <X + 0.012, Front - 0.001, 0.13>, <X + 0.046, Front, 0.27> texture { Paper } }
        box { <X + 0.025, Front - 0.002, Between(0.15, 0.21)>, <X + 0.032, Front, 0.255> texture { Charcoal } }
        cylinder { <X + 0.029, Front - 0.001, 0.055>, <X + 0.029, Front, 0.055>, 0.012 texture { Black } }
      #else
        box { <X + Thickness * 0.35, Front - 0.001, Between(0.06, 0.12)>, <X + Thickness * 0.65, Front, Height - 0.03> Matte(Colour * 0.5 + 0.25) }
      #end
      #local X = X + Thickness + 0.002;
    #end
  }
#end

#macro Carton(Width, Depth, Height)
  union {
    Block(<0, -Depth, 0>, <Width, 0, Height>, 0.004, Cardboard)
    box { <Width / 2 - 0.024, -Depth - 0.001, Height * 0.7>, <Width / 2 + 0.024, 0.001, Height + 0.001> Satin(<0.5, 0.36, 0.2>) }
    box { <Width * 0.1, -Depth - 0.001, Height * 0.2>, <Width * 0.38, -Depth, Height * 0.48> texture { Paper } }
  }
#end

#macro Bookcase(Width)
  union {
    Block(<0, -0.32, 0>, <0.022, 0, 1.86>, 0.002, Ivory)
    Block(<Width - 0.022, -0.32, 0>, <Width, 0, 1.86>, 0.002, Ivory)
    box { <0.01, -0.015, 0>, <Width - 0.01, 0, 1.85> texture { Ivory } }
    box { <0.01, -0.3, 0>, <Width - 0.01, 0, 0.06> texture { Ivory } }
    #for (I, 0, 5)
      #local Z = 0.08 + I * 0.356;
      Block(<0.02, -0.318, Z - 0.022>, <Width - 0.02, 0, Z>, 0.002, Ivory)
      #if (I < 5) object { Books(Width * Between(0.62, 0.98), (I < 2)) translate <0.028, 0, Z> } #end
    #end
  }
#end

// Chairs stand on the origin.
#macro ChairBase(Height)
  union {
    #for (I, 0, 4)
      union {
        Rod(<0, 0, 0.14>, <0.28, 0, 0.09>, 0.016, Black)
        object { Castor rotate z * Between(0, 180) translate x * 0.28 }
        rotate z * (72 * I + 10)
      }
    #end
    cylinder { z * 0.09, z * 0.3, 0.026 texture { Black } }
    cylinder { z * 0.3, z * Height, 0.015 texture { Steel } }
    cone { z * (Height - 0.05), 0.04, z * Height, 0.1 texture { Black } }
  }
#end

#declare Stool = union {
  ChairBase(0.52)
  superellipsoid { <1, 0.45> scale <0.18, 0.18, 0.036> translate z * 0.555 texture { Charcoal } }
}

#declare Cloth = texture { pigment { rgb <0.03, 0.075, 0.14> } normal { bumps 0.3 scale 0.003 } }
#declare Chair = union {
  ChairBase(0.42)
  superellipsoid { <0.45, 0.6> scale <0.235, 0.23, 0.04> translate z * 0.455 texture { Cloth } }
  superellipsoid { <0.5, 0.6> scale <0.21, 0.19, 0.032> rotate x * 82 translate <0, 0.24, 0.77> texture { Cloth } }
  #local Spine = array[4] { <0, 0.05, 0.4>, <0, 0.25, 0.42>, <0, 0.28, 0.58>, <0, 0.285, 0.78> }
  object { Wire(Spine, 0.014, Black) scale <2.4, 1, 1> }
}

#macro Plant(Height, Leaves)
  union {
    difference {
      cone { 0, Height * 0.11, z * Height * 0.28, Height * 0.145 texture { Ivory } }
      cylinder { z * Height * 0.25, z * Height, Height * 0.132 Matte(<0.03, 0.02, 0.012>) }
    }
    #local Stem = Matte(<0.06, 0.1, 0.02>)
    #for (I, 1, Leaves)
      #local Tip = <Between(0.03, 0.2), 0, 0.36 + 0.6 * I / Leaves> * Height;
      union {
        Rod(z * Height * 0.25, Tip, Height * 0.003, Stem)
        intersection {
          sphere { y * 0.6, 1 }
          sphere { -y * 0.6, 1 }
          translate x * 0.8
          scale <0.11, 0.1, 0.006> * Height
          rotate <Between(-40, 40), Between(-50, 45), 0>
          translate Tip
          Satin(<0.035, 0.125, 0.025> * Between(0.6, 1.6))
        }
        rotate z * 137.5 * I
      }
    #end
  }
#end
