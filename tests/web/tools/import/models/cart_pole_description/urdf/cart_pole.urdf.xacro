<?xml version="1.0"?>
<robot xmlns:xacro="http://www.ros.org/wiki/xacro" name="$(arg name)">
  <xacro:arg name="name" default="cart_pole"/>
  <xacro:arg name="pole_length" default="0.4"/>
  <xacro:arg name="driven" default="true"/>

  <xacro:property name="physical" value="${xacro.load_yaml('$(find cart_pole_description)/config/physical.yaml')}"/>
  <xacro:include filename="$(find cart_pole_description)/urdf/cart_pole.macro.xacro"/>

  <link name="world"/>
  <xacro:cart_pole parent="world" length="$(arg pole_length)">
    <origin xyz="0 0 ${physical.rail.height}"/>
  </xacro:cart_pole>

  <xacro:if value="$(arg driven)">
    <xacro:include filename="include/control.xacro"/>
  </xacro:if>
</robot>
