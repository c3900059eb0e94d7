<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="summit" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="summit.png" width="256" height="112"/>
 <tile id="32" type="ice"/>
 <tile id="33" type="ice"/>
 <tile id="34" type="ice"/>
 <tile id="35" type="ice"/>
 <tile id="36" type="ice"/>
 <tile id="37" type="ice"/>
 <tile id="38" type="ice"/>
 <tile id="39" type="ice"/>
 <tile id="40" type="ice"/>
 <tile id="41" type="ice"/>
 <tile id="42" type="ice"/>
 <tile id="43" type="ice"/>
 <tile id="44" type="ice"/>
 <tile id="45" type="ice"/>
 <tile id="46" type="ice"/>
 <tile id="64" type="ice"/>
 <tile id="65" type="ice"/>
 <tile id="67" type="thorns"/>
</tileset>
