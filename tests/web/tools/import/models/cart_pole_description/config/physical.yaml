rail:
  length: 1.2
  height: !millimeters 700
cart:
  mass: 0.6
  size: [0.12, 0.06, 0.05]
  force: 12
pole:
  density: 0.3 # kg/m
  radius: 0.006
