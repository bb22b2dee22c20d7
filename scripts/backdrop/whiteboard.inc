// A whiteboard of 1.8 by 0.95 m with a lecture left on it. Pen strokes are in centimetres.

#declare BlackInk = Matte(<0.04, 0.045, 0.06>)
#declare BlueInk = Matte(<0.02, 0.09, 0.42>)
#declare RedInk = Matte(<0.55, 0.04, 0.04>)
#declare Pen = <0, 0>;

// One stroke from the pen's place, leaning and trembling a little as a hand does.
#macro Stroke(Points)
  #local Count = dimension_size(Points, 1);
  #local Placed = array[Count];
  #for (I, 0, Count - 1)
    #local P = Pen + Points[I] + <Between(-0.14, 0.14), Between(-0.14, 0.14)>;
    #local Placed[I] = <P.u, 0, P.v + 0.012 * P.u> / 100;
  #end
  object { Wire(Placed, 0.0024, Ink) scale <1, 0.1, 1> translate -y * 0.0125 no_shadow no_radiosity }
#end
#macro Line(From, To) Stroke(array[3] { From, (From + To) / 2, To }) #end
#macro Arrow(From, To)
  #local Back = vnormalize(<From.u - To.u, From.v - To.v, 0>) * 1.8;
  Line(From, To)
  Line(To, To + <Back.x - Back.y / 2, Back.y + Back.x / 2>)
  Line(To, To + <Back.x + Back.y / 2, Back.y - Back.x / 2>)
#end
#macro Frame(Low, High)
  Line(Low, <High.u, Low.v>) Line(<High.u, Low.v>, High) Line(High, <Low.u, High.v>) Line(<Low.u, High.v>, Low)
#end

// "." is a dot over the next letter, "S" an integral sign and "q" a theta.
#macro Write(Start, Words)
  #declare Pen = Start;
  #for (N, 1, strlen(Words))
    #local Advance = 4.6;
    #switch (asc(substr(Words, N, 1)))
      #case (asc("x")) Line(<0.3, 3.6>, <3, 0>) Line(<3.4, 3.6>, <0, 0>) #break
      #case (asc("u")) Stroke(array[6] { <0.5, 3.6>, <0.2, 1>, <1.2, 0>, <2.6, 1.4>, <3, 3.5>, <3.3, 0> }) #break
      #case (asc("A")) Line(<0, 0>, <2.6, 6>) Line(<2.6, 6>, <3.8, 0>) Line(<0.8, 2>, <3.5, 2.2>) #break
      #case (asc("B")) Line(<0, 0>, <0.7, 6>) Stroke(array[6] { <0.4, 6>, <3.2, 5.2>, <1.2, 3.2>, <3.5, 2>, <2.4, 0.3>, <0, 0> }) #break
      #case (asc("K")) Line(<0, 0>, <0.7, 6>) Line(<3.8, 6>, <0.4, 2.8>) Line(<0.8, 3.2>, <3.5, 0>) #break
      #case (asc("J")) Stroke(array[4] { <3, 6>, <2.5, 1.5>, <1.2, 0>, <0, 1.2> }) Line(<1, 6>, <4.4, 6.1>) #break
      #case (asc("d")) Stroke(array[6] { <2.6, 3>, <0.8, 3>, <0.3, 0.4>, <2.3, 1>, <3.3, 6>, <3, 0> }) #break
      #case (asc("t")) Stroke(array[3] { <1.4, 5.4>, <0.9, 0.8>, <2.4, 0.3> }) Line(<0, 3.5>, <2.8, 3.7>) #break
      #case (asc("q")) Stroke(array[6] { <2.2, 6>, <0.3, 3.4>, <1, 0>, <2.9, 2>, <3.1, 5>, <2, 6> }) Line(<0.3, 3>, <3.1, 3.1>) #break
      #case (asc("S")) Stroke(array[5] { <4, 7.6>, <2.6, 7.6>, <1.9, 2.5>, <1.2, -2.4>, <-0.2, -2.4> }) #break
      #case (asc("2")) Stroke(array[5] { <0, 5.8>, <1.4, 6.2>, <1.1, 4.9>, <0, 3.9>, <1.9, 3.9> }) #local Advance = 3; #break
      #case (asc("=")) Line(<0, 1.2>, <3.2, 1.2>) Line(<0.2, 2.8>, <3.3, 2.8>) #break
      #case (asc("+")) Line(<0, 2>, <3.2, 2>) Line(<1.5, 0.3>, <1.8, 3.8>) #break
      #case (asc("-")) Line(<0, 2>, <3, 2.1>) #break
      #case (asc(".")) Line(<1.7, 5.2>, <2.3, 5.7>) #local Advance = 0; #break
      #else #local Advance = 1.8;
    #end
    #declare Pen = Pen + <Advance, 0>;
  #end
  #declare Pen = <0, 0>;
#end

#declare Whiteboard = union {
  box {
    <0, -0.012, 0>, <1.8, 0, 0.95>
    Gloss(0.85, 0.05)
    texture { pigment { wrinkles colour_map { [0.5 rgbt <0.4, 0.42, 0.5, 1>] [1 rgbt <0.4, 0.42, 0.5, 0.75>] } scale <0.4, 1, 0.12> rotate y * 25 } }
  }
  #for (Side, 0, 1)
    Block(<-0.012, -0.02, Side * 0.95 - 0.012>, <1.812, 0, Side * 0.95 + 0.012>, 0.004, Steel)
    Block(<Side * 1.8 - 0.012, -0.02, 0>, <Side * 1.8 + 0.012, 0, 0.95>, 0.004, Steel)
  #end
  Block(<0.5, -0.08, -0.022>, <1.3, 0, -0.008>, 0.003, Steel)
  Rod(<0.6, -0.06, 0.002>, <0.72, -0.055, 0.002>, 0.009, BlueInk)
  Rod(<0.78, -0.05, 0.002>, <0.9, -0.065, 0.002>, 0.009, RedInk)
  Block(<1.1, -0.075, -0.008>, <1.22, -0.025, 0.025>, 0.005, Charcoal)

  #declare Ink = texture { BlackInk }
  Write(<62, 76>, ".x = Ax + Bu")
  Write(<63, 63>, "u = -Kx")
  Line(<12, 50>, <48, 50>) Line(<16, 50>, <23, 82>) Line(<44, 50>, <48, 67>)
  Line(<30, 50>, <30, 36>) Frame(<25, 28>, <35, 36>)
  Arrow(<124, 48>, <124, 84>) Arrow(<120, 62>, <168, 62>) Write(<166, 53>, "t")
  #declare Ink = texture { BlueInk }
  Write(<63, 47>, "J = Su2dt")
  Arrow(<54, 27>, <66, 27>) Frame(<66, 21>, <80, 33>) Write(<69, 24>, "-K")
  Arrow(<80, 27>, <94, 27>) Frame(<94, 21>, <112, 33>) Write(<97, 24>, "A B")
  Arrow(<112, 27>, <128, 27>) Write(<124, 30>, "x") Write(<85, 29>, "u")
  Line(<120, 27>, <120, 13>) Line(<120, 13>, <54, 13>) Line(<54, 13>, <54, 27>)
  Stroke(array[9] { <124, 79>, <128, 72>, <133, 53>, <139, 65>, <142, 69>, <148, 58>, <154, 64>, <159, 61>, <165, 62> })
  #declare Ink = texture { RedInk }
  Write(<9, 72>, "q") Write(<116, 78>, "q")
  #for (Dash, 0, 5) Line(<16, 53 + 5 * Dash>, <16, 55.5 + 5 * Dash>) #end
  Stroke(array[5] { <24, 45>, <22, 42>, <30, 40>, <38, 42>, <36, 45> })
  Line(<62, 60>, <93, 59.5>)

  union {
    box { <0, -0.014, 0>, <0.21, -0.012, 0.297> texture { Paper } }
    #for (I, 0, 14) box { <0.025, -0.0145, 0.03 + I * 0.015>, <Between(0.14, 0.19), -0.013, 0.034 + I * 0.015> Matte(0.4) } #end
    Knob(0.105, -0.014, 0.278, 0.013, RedInk)
    rotate y * 2
    translate <1.48, 0, 0.1>
  }
}
