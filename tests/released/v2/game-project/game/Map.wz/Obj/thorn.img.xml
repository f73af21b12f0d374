<imgdir name="thorn.img"><imgdir name="0"><imgdir name="0"><imgdir name="0">
  <int name="obstacle" value="1"/>
  <int name="damage" value="9"/>
  <canvas name="0" width="20" height="20"><vector name="lt" x="-10" y="-20"/><vector name="rb" x="10" y="0"/></canvas>
</imgdir></imgdir></imgdir></imgdir>
