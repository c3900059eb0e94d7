<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="0" type="earth"/>
 <tile id="1" type="earth"/>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="200"/>
   <frame tileid="3" duration="200"/>
   <frame tileid="4" duration="200"/>
  </animation>
 </tile>
 <tile id="6" type="coin">
  <properties>
   <property name="value" type="int" value="1"/>
  </properties>
 </tile>
</tileset>
