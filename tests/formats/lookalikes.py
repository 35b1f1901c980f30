"""Invented creatures, laid out as each book lays out its own."""

BRUTE = """\
Marsh Brute CR 5
XP 1,600
CE Large monstrous humanoid (aquatic, evil)
Init –1; Senses darkvision 60 ft., scent; Perception +7
DEFENSE
AC 19, touch 9, flat-footed 18 (+4 armor, –1 Dex, +1 dodge, +5 natural, +1 shield, –1 size)
hp 57 (6d10+24); regeneration 3 (cold iron or fire)
Fort +9, Ref +4, Will –1; +2 vs. fear
Defensive Abilities ferocity; DR 5/cold iron or good; Immune poison, sleep; Resist acid 5, cold 10; SR 14
Weaknesses vulnerability to electricity
OFFENSE
Speed 30 ft., swim 20 ft.
Melee +1 greataxe +11/+6 (3d6+8/19–20/×3 plus 1d6 fire), bite +5 (1d8+2 plus poison) or 2 claws +10 (1d6+5 plus grab)
Ranged javelin +4 (1d8+5)
Space 10 ft.; Reach 10 ft.
Special Attacks breath weapon (30-ft. cone, DC 17, 4d6 acid), rend (2 claws, 1d6+7), sneak attack +2d6
STATISTICS
Str 21, Dex 8, Con 18, Int 6, Wis 9, Cha 7
Base Atk +6; CMB +12; CMD 22
Feats Dodge, Power Attack, ToughnessB, Weapon Focus (greataxe)
Skills Heal +3, Perception +7, Swim +13
Languages Giant
ECOLOGY
Environment any marsh
Treasure standard (hide armor, light wooden shield, +1 greataxe)
SPECIAL ABILITIES
Poison (Ex) Bite—injury; save Fort DC 19; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save.
"""

HEXER = """\
Hedge Hexer CR 6
Source Tales of the Fen pg. 12
XP 2,400
Half-orc barbarian 2/evoker 5
CN Medium humanoid (human, orc)
Init +2; Senses darkvision 60 ft.; Perception +1
Defense
AC 14, touch 10, flat-footed 12 (+4 armor, +2 Dex, –2 rage)
hp 64 (7 HD; 2d12+5d6+28)
Fort +8, Ref +3, Will +7
Defensive Abilities orc ferocity; DR 10/magic (ranged attacks only; 50 points); Immune fire (60 points)
Offense
Speed 40 ft.
Melee mwk quarterstaff +9 (1d6+6)
Evoker Spells Prepared (CL 5th; concentration +8)
2nd—resist energy, scorching ray
1st—mage armor, magic missile
Tactics
Before Combat The hexer casts mage armor.
Base Statistics When calm, her statistics are AC 12, touch 12, flat-footed 10; hp 50; Fort +6, Will +5; \
Melee mwk quarterstaff +7 (1d6+3); Str 14, Con 14; CMB +6.
Statistics
Str 18, Dex 14, Con 18, Int 16, Wis 12, Cha 8
Base Atk +4; CMB +8; CMD 18
Feats Combat Casting, Scribe Scroll
Combat Gear potion of fly; Other Gear mwk quarterstaff, spellbook
"""

WARDEN = """\
Barrow Warden, 2nd-Level Fighter
Medium Undead (Cold)
Hit Dice:\t3d12+3 plus 2d10 (33 hp)
Initiative:\t+1
Speed:\t20 ft. (4 squares)
Armor Class:\t21 (+1 Dex, +2 natural, +6 +1 breastplate, +2 heavy steel shield), touch 11, flat-footed 20
Base Attack/Grapple:\t+3/+6
Attack:\tLongsword +6 melee (1d8+3/19–20)
Full Attack:\tLongsword +6 melee (1d8+3/19–20) and bite +1 melee (1d4+1); or longbow +4 ranged (1d8/x3)
Space/Reach:\t5 ft./5 ft.
Special Attacks:\tChill gaze
Special Qualities:\tDamage reduction 5/bludgeoning, darkvision 60 ft., fast healing 2, immunity to acid, \
electricity, and sleep, resistance to sonic 5 and force 10
Saves:\tFort +4, Ref +2, Will +3*
Abilities:\tStr 16, Dex 13, Con —, Int 9, Wis 11, Cha 12
Skills:\tListen +4
Feats:\tCleaveB, Toughness (2)
Environment:\tAny
Challenge Rating:\t½
Alignment:\tAlways lawful evil
"""

NEWTS = """\
\tCave Newt\tElder Cave Newt
\tSmall Animal\tLarge Animal
Hit Dice:\t1/2 d8 (2 hp)\t4d8+8 (26 hp)
Initiative:\t+2\t+1
Armor Class:\t13 (+1 size, +2 Dex), touch 13\t14 (–1 size, +1 Dex, +4 natural), touch 10
Base Attack/Grapple:\t+0/–5\t+3/+11
Full Attack:\tBite +0 melee (1d3–1)\t2 claws +6 (1d6+4) melee
Special Qualities:\tResistance to fire 5
Saves:\tFort +2, Ref +4, Will +0\tFort +6, Ref +5, Will +1
Abilities: Str 8, Dex 15, Con 10, Int 1, Wis 10, Cha 2\tStr 19, Dex 13, Con 15, Int 1, Wis 10, Cha 2
Challenge Rating:\t1/4\t2
"""

BASIC_FANTASY = """\
Hound, Bog*
Armor Class: 15 (12) (s)
Hit Dice: 9+1** (+8)
No. of Attacks: 2 claws, 1 bite or breath, 1 tail
Damage: 1d4 claw, 2d6 + poison bite or breath, 1d6 tail
Movement: 40' Swim 20'
No. Appearing: 1d4
Save As: Fighter: 9
Morale: 9
Treasure Type: None
XP: 1,225
"""

ESSENTIALS = (
    "Mire Ape: AC 6 [13], HD 3* (13hp), Att 2 × claw (1d4), 1 × bite (1d6 + paralysis), THAC0 17 [+2], "
    "MV 120’ (40’), SV D12 W13 P14 B15 S16 (2), ML 7, AL Neutral, XP 50\n"
)
WIZARDRY = "Fen Bear: HD 4+1; AC 7[12]; Atk 2 claws (1d3), bite (1d6); Move 9; Save 13; CL/XP 4/120; Special: hug.\n"
HALBERDS = "Crab, Moss HD 2 AC 16 1d6/1d6 + pinch F1 MV 6 ML 7 XP 200; hides among rocks\n"

PARTY = """\
Name,Hit Dice,HP,AC,Con,Melee,Max.VP,Feats
Zoë,4d10,40,17,14,"longsword +7 (1d8+4/19–20)",25,"Toughness, Dodge"
Mira,3d8+1d6,22,14,—,dagger +4 (1d4),,
"""

MONSTER_SHEET = """\
Name,CR,XP,Class1,Class1_Lvl,Size,Type,subtype1,AC,AC_Touch,HP,HD,Fort,Ref,Will,Melee,Ranged,\
Str,Dex,Con,Int,Wis,Cha,Feats,Treasure
Bone Captain,0.5,200,warrior,1,Medium,undead,NULL,20,11,17,3 HD; 2d8+1d10+3,3,1,+3 (+5 vs. fear),\
longsword +5 (1d8+3/19-20),,17,13,-,9,10,12,Improved Initiative,"standard (+1 chain shirt, heavy steel shield)"
"""

BLOCKS = [BRUTE, HEXER, WARDEN, BASIC_FANTASY, ESSENTIALS, WIZARDRY, HALBERDS]
EVERYTHING = [*BLOCKS, NEWTS, PARTY, MONSTER_SHEET]
