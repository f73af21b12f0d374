<imgdir name="000000007.img">
  <imgdir name="info"/>
  <imgdir name="portal"/>
  <imgdir name="0"><imgdir name="obj"><imgdir name="0"><string name="oS" value="thorn"/></imgdir></imgdir></imgdir>
</imgdir>
