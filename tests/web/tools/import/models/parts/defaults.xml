<mujocoinclude>
  <default>
    <joint damping="0.3"/>
    <default class="link">
      <joint damping="0.002" armature="0.0005"/>
      <geom type="capsule" size="0.008" rgba="1 0 0 1"/>
    </default>
  </default>
</mujocoinclude>
