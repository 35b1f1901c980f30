<?xml version="1.0" encoding="ISO-8859-1"?>
<!-- Made-up characters, laid out as Hero Lab exports them. -->
<document signature="Hero Lab"><public><program name="Hero Lab"/>
<character role="pc" relationship="ally" type="Hero" name="S&#248;ren">
  <race name="Dwarf"/><size name="Medium"/>
  <classes level="7"><class name="Ranger (Skirmisher)" level="4"/><class name="Rogue (Unchained)" level="3"/></classes>
  <types><type name="Humanoid" active="yes"/></types><subtypes><subtype name="Dwarf"/></subtypes>
  <health hitdice="7 HD; 3d8+4d10+28" hitpoints="68" damage="5" nonlethal="0" currenthp="63"/>
  <attributes>
    <attribute name="Strength"><attrvalue text="16/18" base="16" modified="18"/></attribute>
    <attribute name="Dexterity"><attrvalue text="15" base="15" modified="15"/></attribute>
    <attribute name="Constitution"><attrvalue text="14/16" base="14" modified="16"/></attribute>
    <attribute name="Intelligence"><attrvalue text="10" base="10" modified="10"/></attribute>
    <attribute name="Wisdom"><attrvalue text="12" base="12" modified="12"/></attribute>
    <attribute name="Charisma"><attrvalue text="6" base="6" modified="6"/></attribute>
  </attributes>
  <saves><save abbr="Fort" save="+8" base="+5"/><save abbr="Ref" save="+9"/><save abbr="Will" save="+3"/></saves>
  <defensive><special name="Evasion (Ex)" shortname="evasion"/></defensive>
  <damagereduction><special name="Damage Reduction (2/-)" shortname="2/-"/></damagereduction>
  <immunities><special name="Immunity to Disease" shortname="disease"/></immunities>
  <resistances>
    <special name="Energy Resistance, Fire (10)" shortname="fire 10"/><special name="Spell Resistance (13)"/>
  </resistances>
  <armorclass ac="20" touch="13" flatfooted="17" fromarmor="+5" fromshield="+1" fromnatural="+1" fromdodge="+1"/>
  <maneuvers cmb="+10" cmd="23"/><initiative total="+2"/>
  <skills><skill name="Heal" value="7"/></skills>
  <feats>
    <feat name="Armor Proficiency (Light)" profgroup="yes"/><feat name="Power Attack -2/+4"/><feat name="Toughness +7"/>
    <feat name="Rapid Reload: Crossbow, Light"/>
  </feats>
  <attack attackbonus="+6/+1" baseattack="+6"><special name="Sneak Attack +2d6"/></attack>
  <melee>
    <weapon name="Handaxe" attack="+8" damage="1d6+2" crit="&#215;3" equipped="offhand" quantity="1"/>
    <weapon name="Dagger" attack="+10/+5" damage="1d4+4" crit="19-20/x2" quantity="2"><rangedattack attack="+8/+3"/></weapon>
    <weapon name="+1 Flaming Sword, Short" attack="+9/+4" damage="1d6+5" crit="19-20/x2" equipped="mainhand" quantity="1"/>
    <weapon name="Unarmed Strike" attack="+10/+5" damage="1d3+4" crit="20/x2" useradded="no" quantity="1"/>
  </melee>
  <ranged>
    <weapon name="Alchemist's fire" attack="+8" damage="1d6 fire" crit="x2" quantity="2"/>
    <weapon name="+1 Longbow, Composite (Str +3)" attack="+9/+4" damage="1d8+4" crit="20/x3" quantity="1"/>
  </ranged>
  <defenses>
    <armor name="+1 Chain Shirt" ac="+5" equipped="yes"/><armor name="Buckler" ac="+1" equipped="yes"/>
    <armor name="Full Plate" ac="+9"/><armor name="Natural Armor" ac="+1" equipped="yes" natural="yes"/>
  </defenses>
  <otherspecials><special name="Greed"/></otherspecials>
  <spellsmemorized><spell name="Cure Light Wounds (x2)" level="1" dc="12" casterlevel="1" castsleft="1"/></spellsmemorized>
  <minions>
    <character role="npc" relationship="ally" type="Animal Companion" name="Burr">
      <size name="Small"/><types><type name="Animal" active="yes"/></types>
      <health hitdice="2d8+4" hitpoints="13"/>
      <attributes><attribute name="Intelligence"><attrvalue text="-" base="0" modified="0"/></attribute></attributes>
      <saves><save abbr="Fort" save="+5"/></saves>
      <armorclass ac="15" touch="11" flatfooted="15" fromarmor="+4"/><maneuvers cmb="+0" cmd="10"/>
      <attack>
        <special name="Grab: Claw (Small) (Ex)"><description>It may hold whatever it hits.</description></special>
        <special name="Poison: Bite - injury (DC 13) (Ex)">
          <description>Poison&#8212;Injury; save Fort DC 13; freq 1/rd for 4 rds; effect 1d2 Str; cure 1 save.</description>
        </special>
      </attack>
      <melee>
        <weapon name="Bite (Badger, Grey)" attack="+2" damage="1d4" crit="20/x2" useradded="no"/>
        <weapon name="Claw x2 (Badger, Grey)" attack="+2 x2" damage="1d3" crit="20/x2" useradded="no"/>
      </melee>
      <defenses><armor name="Mage Armor" ac="+4" equipped="yes"/></defenses>
    </character>
  </minions>
</character>
<character role="npc" relationship="enemy" name="Toll Keeper">
  <size name="Medium"/><classes><class name="Fighter" level="1"/></classes><health hitdice="1d10" hitpoints="10"/>
  <saves><save abbr="Fort" save="+2"/></saves><armorclass ac="10"/>
  <melee>
    <weapon name="Longsword" attack="+4" damage="1d8+4" crit="19-20/x2" equipped="bothhands" quantity="1"/>
  </melee>
</character>
<character role="pc" name="">
  <health hitdice="" hitpoints="0"/><saves><save abbr="Fort" save="+0"/></saves><armorclass ac="10"/>
</character>
</public></document>
