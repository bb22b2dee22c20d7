<?xml version="1.0"?>
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="include/inertias.xacro" ns="inertias"/>
  <material name="brass"><color rgba="${200/255} ${150/255} ${45/255} 1"/></material>

  <xacro:macro name="cart_pole" params="parent length physical:=^ damping:=0.0005 *origin">
    <xacro:property name="travel" value="${(physical.rail.length - physical.cart.size[0]) / 2}"/>

    <joint name="mount" type="fixed">
      <parent link="${parent}"/>
      <child link="rail"/>
      <xacro:insert_block name="origin"/>
    </joint>
    <link name="rail">
      <visual><geometry><box size="${physical['rail']['length']} 0.02 0.02"/></geometry></visual>
    </link>

    <joint name="slider" type="prismatic">
      <parent link="rail"/>
      <child link="cart"/>
      <axis xyz="1 0 0"/>
      <limit lower="${-travel}" upper="${travel}" effort="${physical.cart.force}" velocity="0"/>
    </joint>
    <link name="cart">
      <xacro:inertias.box mass="${physical.cart.mass}" size="${physical.cart.size}"/>
      <visual>
        <origin xyz="${' '.join([str(-edge / 2) for edge in physical.cart.size])}"/>
        <geometry>
          <mesh filename="package://cart_pole_description/meshes/cart.stl" scale="0.001 0.001 0.001"/>
        </geometry>
      </visual>
    </link>

    <joint name="pivot" type="continuous">
      <parent link="cart"/>
      <child link="pole"/>
      <origin xyz="0 -0.04 0"/>
      <axis xyz="0 1 0"/>
      <dynamics damping="${damping}"/>
    </joint>
    <link name="pole">
      <xacro:inertias.rod mass="${physical.pole.density * length}" radius="${physical.pole.radius}" length="${length}">
        <origin xyz="0 0 ${-length / 2}"/>
      </xacro:inertias.rod>
      <visual>
        <origin xyz="0 0 ${-length / 2}"/>
        <geometry><cylinder radius="${physical.pole.radius}" length="${length}"/></geometry>
        <material name="brass"/>
      </visual>
    </link>
  </xacro:macro>
</robot>
