// Surfaces, and the two shapes that most things are made of. Colours are linear.
#include "shapes.inc"

#default { finish { ambient 0 diffuse 1 } }
#declare Exposure = 0.25;
#declare Chance = seed(7);
#macro Between(Low, High) (Low + (High - Low) * rand(Chance)) #end

#macro Matte(Colour) texture { pigment { rgb Colour } } #end
#macro Satin(Colour)
  texture { pigment { rgb Colour } finish { specular albedo 0.035 roughness 0.02 } }
#end
// Bumps far smaller than a pixel blur the reflection once the picture is scaled down.
#macro Gloss(Colour, Blur)
  texture {
    pigment { rgb Colour }
    normal { bumps Blur scale 0.00002 }
    finish { specular albedo 0.03 roughness 0.01 reflection { 0.03, 0.4 falloff 4 } conserve_energy }
  }
#end
#macro Glow(Colour) texture { pigment { rgb Colour } finish { diffuse 0.02 emission Exposure } } #end

#declare Steel = texture {
  pigment { rgb <0.62, 0.63, 0.65> }
  normal { bumps 0.12 scale 0.00002 }
  finish { diffuse 0.35 specular albedo 0.3 roughness 0.015 metallic reflection { 0.5 metallic } }
}
#declare Black = Satin(<0.016, 0.017, 0.02>)
#declare Charcoal = Satin(<0.055, 0.06, 0.068>)
#declare Ivory = Satin(<0.7, 0.69, 0.64>)
#declare Paper = Matte(<0.82, 0.82, 0.8>)
#declare Cardboard = Matte(<0.42, 0.27, 0.14>)
#declare Beech = texture {
  pigment {
    granite
    colour_map { [0 rgb <0.6, 0.41, 0.22>] [0.5 rgb <0.5, 0.31, 0.15>] [1 rgb <0.36, 0.2, 0.09>] }
    scale <5, 0.22, 0.22>
  }
  finish { specular albedo 0.03 roughness 0.03 }
}
#declare Plaster = texture {
  pigment { bozo colour_map { [0 rgb <0.68, 0.655, 0.6>] [1 rgb <0.655, 0.63, 0.58>] } scale 0.5 }
}

#declare Palette = array[9] {
  <0.03, 0.1, 0.28>, <0.72, 0.7, 0.64>, <0.36, 0.04, 0.03>, <0.04, 0.16, 0.13>, <0.03, 0.03, 0.04>,
  <0.66, 0.44, 0.07>, <0.16, 0.28, 0.42>, <0.6, 0.6, 0.58>, <0.2, 0.2, 0.22>
}
#macro AnyColour() Palette[floor(rand(Chance) * 8.999)] #end

#macro Block(From, To, Radius, Surface)
  object { Round_Box_Union(From, To, Radius) texture { Surface } }
#end
#macro Rod(From, To, Radius, Surface)
  union { cylinder { From, To, Radius } sphere { From, Radius } sphere { To, Radius } texture { Surface } }
#end

// A smooth wire through an array of points.
#macro Wire(Points, Radius, Surface)
  #local Last = dimension_size(Points, 1) - 1;
  #local Path = spline { natural_spline #for (I, 0, Last) I, Points[I] #end }
  union {
    #for (I, 0, Last * 6 - 1)
      cylinder { Path(I / 6), Path((I + 1) / 6), Radius }
      sphere { Path(I / 6), Radius }
    #end
    texture { Surface }
  }
#end
