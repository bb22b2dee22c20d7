// A camera in the terms of <furiko-scene>: metres, right-handed, z up, vertical view in degrees.
#macro Camera(Position, Target, VerticalFov)
  camera {
    location Position
    sky z
    up y
    right -x * image_width / image_height
    direction z * 0.5 / tan(radians(VerticalFov / 2))
    look_at Target
  }
#end
