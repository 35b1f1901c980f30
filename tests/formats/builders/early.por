<?xml version="1.0" encoding="ISO-8859-1"?>
<!-- Made-up characters, laid out as early Hero Lab portfolios are. -->
<document signature="Hero Lab Portfolio">
<game folder="pathfinder"/>
<portfolio herocount="2">
<hero heroname="Ysolde d&#146;Arn">
<statblock>YSOLDE D&#146;ARN	CR 4
Female Human Cleric (Crusader) 3 Fighter 2
NG Medium Humanoid (Human)
Init +1; Senses Perception +3
--------------------
DEFENSE
--------------------
AC 19, touch 11, flat-footed 18   (+6 armor, +2 shield, +1 Dex)
hp 47 (2d10+3d8+15)
Fort +9, Ref +2, Will +6
--------------------
OFFENSE
--------------------
Spd 20 ft.
Melee Dagger +6 (1d4+2/19-20/x2) and
   Masterwork Sword, Bastard +8 (1d10+2/19-20/x2) and
   Unarmed Strike +6 (1d3+2/20/x2)
Ranged Crossbow, Hand +5 (1d4/19-20/x2)
Special Attacks Channel Positive Energy 2d6 (4/day) (DC 12)
Cleric Spells Prepared (CL 3, 6 melee touch, 5 ranged touch):
2 (2/day) Hold Person (DC 15), Restoration, Lesser (DC 15)
1 (3/day) Cure Light Wounds (x2) (DC 14)
--------------------
STATISTICS
--------------------
Str 14,  Dex 12,  Con 14/16,  Int 10,  Wis 16,  Cha 12
Base Atk +4; CMB +6; CMD 17
Feats Diehard, Weapon Focus: Sword, Bastard
Skills Heal +9
Combat Gear Breastplate, Shield, Heavy Steel; Other Gear Rope
--------------------
SPECIAL ABILITIES
--------------------
Diehard She fights on.
</statblock>
</hero>
<hero heroname="Mire Imp" isally="no">
<statblock>MIRE IMP	CR 2
Male Imp, Mire
CE Small Outsider (Evil)
Init +3
AC 16, touch 14, flat-footed 13   (+3 Dex, +1 size, +2 natural)
hp 19 (3d10+3); Fast Healing 2
Fort +2, Ref +6, Will +3
DR 5/good or silver; Immune fire, poison; Resist acid 10, cold 10; SR 13
Melee Claw x2 (Imp, Mire) +7 x2 (1d3/20/x2) and
   Sting (Imp, Mire) +7 (1d4/20/x2) and
   Unarmed Strike +7 (1d2/20/x2)
Str 10,  Dex 17,  Con 12,  Int 9,  Wis 10,  Cha 11
</statblock>
<container><pick thing="Totals"><field id="acType" menuthing="typNPC"/></pick></container>
</hero>
</portfolio>
</document>
