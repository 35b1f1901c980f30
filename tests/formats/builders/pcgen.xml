<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up character, laid out as PCGen exports one. -->
<character>
<basics>
  <name>Orla Finch</name><bab>+6</bab><cr>6</cr><size><long>Medium</long></size><type>Humanoid</type>
  <classes>
    <class><name>Humanoid</name><level>2</level></class>
    <class><name>Paladin</name><level>4</level></class>
    <class><name>Lamplighter</name><level>1</level></class>
  </classes>
</basics>
<abilities>
  <ability><name><short>STR</short></name><score>18</score><base>14</base></ability>
  <ability><name><short>CON</short></name><score>14</score><base>12</base></ability>
  <ability><name><short>INT</short></name><score>*</score></ability>
</abilities>
<hit_points>
  <points>58</points><alternate>28</alternate><die>(2d8)+(4d10)+(1d6)+14</die>
  <damage_reduction>5/Magic; 2/-</damage_reduction>
</hit_points>
<armor_class>
  <total>20</total><flat>19</flat><touch>11</touch><armor_bonus>7</armor_bonus><shield_bonus>2</shield_bonus>
  <natural>0</natural><dodge_bonus>0</dodge_bonus><spell_resistance>0</spell_resistance>
</armor_class>
<initiative><total>+1</total><resistances><cold>5</cold><fire>0</fire></resistances></initiative>
<skills><skill><name>Heal</name><skill_mod>-1</skill_mod></skill></skills>
<saving_throws>
  <saving_throw><name><short>fort</short></name><total>+11</total><base>+7</base></saving_throw>
  <saving_throw><name><short>ref</short></name><total>+4</total></saving_throw>
  <saving_throw><name><short>will</short></name><total>+7</total></saving_throw>
</saving_throws>
<weapons>
  <unarmed><total>+10/+5</total><damage>1d3+4</damage><critical>20/x2</critical></unarmed>
  <weapon>
    <common><name><short>Sling</short></name><category>Simple-Ranged</category><hand>Carried</hand>
      <critical><range>20</range><multiplier>2</multiplier></critical><to_hit><total_hit>+7/+2</total_hit></to_hit></common>
    <ranges>
      <range><distance>30 ft.</distance><to_hit>+8/+3</to_hit><damage>1d4+5</damage></range>
      <range><distance>50 ft.</distance><to_hit>+7/+2</to_hit><damage>1d4+4</damage></range>
    </ranges>
  </weapon>
  <weapon>
    <common><name><short>*Sword +1 (Bastard/Cold Iron)</short></name><category>Exotic-Melee</category><hand>Both</hand>
      <critical><range>19-20</range><multiplier>2</multiplier></critical></common>
    <melee>
      <w1_h1_p><to_hit>+7/+2</to_hit><damage>1d10+5</damage></w1_h1_p>
      <w1_h2><to_hit>+11/+6</to_hit><damage>1d10+7</damage></w1_h2>
    </melee>
  </weapon>
  <weapon>
    <common><name><short>*Sword +1 (Bastard/Cold Iron) [Power Attack]</short></name><hand>Both</hand></common>
    <melee><w1_h2><to_hit>+9/+4</to_hit><damage>1d10+13</damage></w1_h2></melee>
  </weapon>
  <weapon>
    <common><name><short>*Claw</short></name><category>Natural-Natural,Melee</category><hand>Primary</hand></common>
    <simple><to_hit>+10/+10</to_hit><damage>1d4+4</damage></simple>
  </weapon>
</weapons>
<protection>
  <armor><name>Full Plate</name><totalac>+9</totalac></armor>
  <armor><name>*Breastplate +1</name><totalac>+7</totalac></armor>
</protection>
<feats>
  <feat><name>Toughness</name><hidden>F</hidden></feat><feat><name>CMB Output</name><hidden>T</hidden></feat>
</feats>
<ability_objects>
  <ability_object><name>Lay on Hands</name><description>4 times per day, it mends 2d6.</description></ability_object>
  <ability_object><name>Stout Heart</name><description>You are immune to fear (of any kind).</description></ability_object>
  <ability_object><name>Bonus Feat</name><type>SPECIALQUALITY</type></ability_object>
</ability_objects>
<spells>
  <known_spells><class><level number="1" known="0" cast="1"><spell><name>Bless</name></spell></level></class></known_spells>
  <memorized_spells><spellbook name="Prepared Spells"><class><level number="1">
    <spell><name>Cure Light Wounds</name><times_memorized>2</times_memorized><casterlevel>1</casterlevel></spell>
  </level></class></spellbook></memorized_spells>
</spells>
</character>
