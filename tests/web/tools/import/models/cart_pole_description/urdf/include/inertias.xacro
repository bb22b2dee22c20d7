<?xml version="1.0"?>
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="diagonal" params="xx yy zz">
    <inertia ixx="${xx}" iyy="${yy}" izz="${zz}" ixy="0" ixz="0" iyz="0"/>
  </xacro:macro>

  <xacro:macro name="box" params="mass size">
    <xacro:property name="shares" value="${[mass * edge**2 / 12 for edge in size]}"/>
    <inertial>
      <mass value="${mass}"/>
      <xacro:diagonal xx="${shares[1] + shares[2]}" yy="${shares[0] + shares[2]}" zz="${shares[0] + shares[1]}"/>
    </inertial>
  </xacro:macro>

  <xacro:macro name="rod" params="mass radius length *origin">
    <xacro:property name="across" value="${mass * (3 * radius**2 + length**2) / 12}"/>
    <inertial>
      <xacro:insert_block name="origin"/>
      <mass value="${mass}"/>
      <xacro:diagonal xx="${across}" yy="${across}" zz="${mass * pow(radius, 2) / 2}"/>
    </inertial>
  </xacro:macro>
</robot>
