<?xml version="1.0"?>
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <ros2_control name="drive" type="system">
    <hardware><plugin>gz_ros2_control/GazeboSimSystem</plugin></hardware>
    <joint name="slider">
      <command_interface name="effort">
        <param name="min">${-physical.cart.force}</param>
        <param name="max">${physical.cart.force}</param>
      </command_interface>
      <state_interface name="position"/>
    </joint>
    <joint name="pivot"><state_interface name="position"/></joint>
  </ros2_control>
</robot>
