<?xml version="1.0" encoding="utf-8"?>
<!-- A rod on a tilted arm on a rail. Joints come before their links, and the last first. -->
<robot name="tilted arm">
  <joint name="weight_mount" type="fixed">
    <parent link="rod"/>
    <child link="weight"/>
    <origin xyz="0.01 0 -0.3" rpy="0.4 0 1.1"/>
  </joint>
  <joint name="pivot" type="continuous">
    <parent link="bracket"/>
    <child link="rod"/>
    <origin xyz="0.2 0 0" rpy="0.1 -0.2 0.3"/>
    <axis xyz="2 0 0"/>
    <dynamics damping="0.001"/>
  </joint>
  <joint name="bracket_mount" type="fixed">
    <parent link="arm"/>
    <child link="bracket"/>
    <origin xyz="0 0.02 0.01" rpy="0 0.25 0"/>
  </joint>
  <joint name="turn" type="revolute">
    <parent link="carriage"/>
    <child link="arm"/>
    <origin xyz="0 0 0.05" rpy="0.2 0 -0.5"/>
    <axis xyz="0 0 -1"/>
    <limit lower="-2" upper="2.5" effort="1.5"/>
  </joint>
  <joint name="rail" type="prismatic">
    <parent link="base"/>
    <child link="carriage"/>
    <origin xyz="0 0 0.6"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.5" upper="0.5" effort="20"/>
    <dynamics damping="0.4"/>
  </joint>

  <material name="brass"><color rgba="0.8 0.6 0.2 1"/></material>
  <link name="base">
    <visual><geometry><box size="0.05 1.1 0.05"/></geometry></visual>
  </link>
  <link name="carriage">
    <inertial>
      <mass value="1.2"/>
      <inertia ixx="0.002" iyy="0.002" izz="0.003" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><geometry><box size="0.1 0.1 0.06"/></geometry></visual>
  </link>
  <link name="arm">
    <inertial>
      <origin xyz="0.1 0 0" rpy="0.3 0.5 -0.7"/>
      <mass value="0.3"/>
      <inertia ixx="0.0006" iyy="0.0012" izz="0.001" ixy="0.0001" ixz="-0.00005" iyz="0.00002"/>
    </inertial>
    <visual>
      <origin xyz="0.1 0 0" rpy="0 1.5707963267948966 0"/>
      <geometry><cylinder radius="0.01" length="0.2"/></geometry>
    </visual>
  </link>
  <link name="bracket"/>
  <link name="rod">
    <inertial>
      <origin xyz="0 0 -0.15"/>
      <mass value="0.1"/>
      <inertia ixx="0.00075" iyy="0.00075" izz="0.000002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <link name="weight">
    <inertial>
      <mass value="0.15"/>
      <inertia ixx="0.00004" iyy="0.00003" izz="0.00002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.02"/></geometry>
      <material name="brass"/>
    </visual>
  </link>

  <transmission name="belt" type="SimpleTransmission">
    <joint name="rail"/>
    <actuator name="belt_motor"/>
  </transmission>
  <transmission name="gearbox">
    <type>transmission_interface/SimpleTransmission</type>
    <joint name="turn"><hardwareInterface>EffortJointInterface</hardwareInterface></joint>
    <actuator name="arm_motor"><mechanicalReduction>12</mechanicalReduction></actuator>
  </transmission>
</robot>
