<?xml version="1.0"?>
<package format="3">
  <name>cart_pole_description</name>
  <version>1.0.0</version>
  <description>A sample for the importer's tests</description>
</package>
