<!-- A sprung rod on a universal joint under a gantry, in degrees and with defaults. -->
<mujoco model="gantry">
  <include file="parts/defaults.xml"/>
  <option gravity="0.3 0 -9.7"/>
  <worldbody>
    <geom name="floor" type="plane" size="2 2 0.1"/>
    <body name="trolley" pos="0 0 1" euler="0 0 20">
      <joint name="x" type="slide" axis="1 0 0" range="-0.7 0.9" ref="0.1"/>
      <joint name="y" type="slide" axis="0 1 0.2" stiffness="3" springref="0.05"/>
      <geom type="box" size="0.06 0.05 0.03" mass="1.5"/>
      <body name="rod" pos="0 0 -0.04" euler="10 -15 0" childclass="link">
        <joint name="roll" axis="1 0 0" pos="0 0.01 0.02" ref="30" stiffness="0.2" springref="-10"/>
        <joint name="pitch" axis="0 1 0" pos="0.01 0 0" ref="-45" range="-150 120"/>
        <geom fromto="0 0 0 0.02 0 -0.4"/>
        <body name="bob" pos="0.02 0 -0.4" xyaxes="1 1 0 0 1 1">
          <geom type="box" size="0.03 0.02 0.01" density="7800"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="x" gear="25" ctrlrange="-1 1" damping="0.001" armature="0.0002"/>
    <motor joint="y" gear="-4" ctrlrange="-2 2"/>
  </actuator>
</mujoco>
