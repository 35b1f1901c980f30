"""The table language in brief: an example line and what it does."""

from bloodied.combat.contract.game import Game

HELP = (
    ("add Bran 4d10 con=14 hp=40", "a character: class hit dice, then any creature fields"),
    ("add 4 Orc hp=6", "plain-HP monsters, numbered; may end with rolled or hidden"),
    ("add 2 ogre, add sample:3", "from the bestiary or your library; the sample party at a level"),
    ("load party.toml, load x.txt side=party", "creatures from a file; add update for newer sheets of those here"),
    ("add 2 ogre in=bridge, bring bridge", "prepare an encounter; put a copy of it on the table"),
    ("encounters, clear", "list those prepared (also drop and rename); remove every foe"),
    ("br 7, br 2d6+3", "damage; any unique prefix names a creature, and o2 is Orc 2"),
    ("br 7 crit sneak=2 silver", "also x3 coup dice=N nonlethal wounding=N poison=DC spell fire ..."),
    ("o1 o2/ br 21 fire", "several targets, and / takes half; also orc* party foes all"),
    ("ogre attacks br", "one attack from the sheet; also a weapon, full sneak coup +2 shift=N"),
    ("br mi 6d6 fire dc=17", "one roll and a Reflex save each; also save=fort, and level=7 against SR"),
    ("dragon uses breath on br mi", "an ability or spell from its sheet"),
    ("mi summons 2 wolf 5r", "they fight on its side, and leave on time or as they drop"),
    ("ogre splits", "one that can, such as an ooze, becomes two with half of its hit points each"),
    ("ana turns skel*", "a cleric turns the undead"),
    ("br trips ogre, br grapples ogre", "also disarms sunders bull-rushes overruns pins, with a weapon or +2"),
    ("br stands, br escapes, br releases", "from prone; from a grapple; whoever it holds"),
    ("br is fighting-defensively", "also total-defense deadly-aim rapid-shot combat-expertise cover enlarged"),
    (
        'br carries "potion of cure light wounds"',
        "or a wand; no rest refills charges. Also drinks, drops",
    ),
    ("br raise", "the game's raise dead, with its price"),
    ("br +14, br heal 14", "magical healing"),
    ("br cure 1 level=3", "a cure by tier and caster level"),
    ("br treat 4, br stabilize", "Treat Deadly Wounds and first aid, already succeeded"),
    ("br bind, br wind", "start binding wounds; take a second wind"),
    ("br temp 5, br fall 30", "temporary HP; a fall in feet"),
    ("br str-damage 3, br con-drain 1", "ability damage and drain, to any score"),
    ("br energy-drain 1 dc=14", "negative levels, with the DC of the save a day later"),
    ("br restore str 4, br restore", "a score, or levels; alone, everything"),
    ("br poison 1d4 con dc=17 for=6r cure=2", "also onset= every= then=, and the same for disease"),
    ("br bleed 2, br ongoing 1d6 fire 3r", "damage at the start of each of its turns"),
    ("br save will 15", "a plain save"),
    ("br acts", "a standard action, which costs the disabled"),
    ("br is shaken 3r, br not shaken", "put on or clear a condition or buff; also dc=13 save=fort limit=150 force"),
    ('br is "war song" 3r attack=+2:morale', "any other effect, by its figures"),
    ('effects, effect "war song" attack=+2', "list the catalogue; add to it"),
    ("br set con=16, br set now.hp=12", "logged overrides of the sheet or of a pool"),
    ("br level d10", "gain a level; add rolled to roll the die"),
    ("br why, br outlook", "the working; the chance of dying and the time to recover"),
    ("ogre mask Big Shape, ogre unmask", "what the players call it"),
    ("br hide, br reveal, br remove", "from the players' page; from the table"),
    ("fight Bran=15 surprised=Mira", "start a fight; the rest are rolled, and together=orc* share a roll"),
    ("next, n, end", "the next turn; the end of the fight"),
    ("br delay, br go", "delay a turn; step back in"),
    ("br ready, br go", "ready an action, which ends the turn; interrupt with it"),
    ("br init 12, br before o1", "reorder; also after"),
    ("rest 6h, light 1d, travel 3d br=rest", "pass time (s r m h d w), with exceptions"),
    ("night", "the rest of the day, and a night's sleep"),
    ("timer torch 1h, timer torch off", "a countdown, which the log reports as it runs out"),
    ("foes morale, foes morale -1", "one check for those with a morale score"),
    ("roll 2d6, note the door is spiked", "put a roll or a note in the log"),
    ("undo, u, redo", "any number of steps"),
    ("amend 23, amend -2 br 12", "take an old entry back, or put a line in its place"),
    ("option bleeding=true, rules", "change an option; list them, or switch with rules NAME"),
    ("br 2d6 roll=7", "the real dice: one sum for each NdM, in order"),
    ("show, log, help, quit", "the table; the last entries; this list"),
)

# For a game with no DCs: what takes the place of the line that starts so
_OLD_SCHOOL = {
    "add Bran": (
        "add Bran class=fighter level=3 ac=4",
        'a character; also str=16 hp=14 melee="sword (1d8+2)" spells=sleep',
    ),
    "add 4 Orc": ("add 4 Orc hd=1 ac=6 morale=8", "monsters, numbered; also thac0= save= saves= xp=, rolled, hidden"),
    "br 7 crit": ("br 7 silver, br 7 spell", "also magic nonlethal fire cold ..., and crit where the rules have one"),
    "ogre attacks": (
        "ogre attacks br",
        "one attack from the sheet; also a weapon, +2, full, sneak (a back-stab), coup",
    ),
    "br mi 6d6": ("br mi 6d6 fire save=breath", "one roll, and a save each for half; save=spells-2 has a penalty"),
    **dict.fromkeys(("br stands", "br trips", "br ready")),
    "br is fighting": ("br is cover ac_ranged=4", "partial cover against missiles, from 1 to 4"),
    "br cure": ("br cure 1, br cure 2", "cure light wounds, and serious"),
    "br treat": None,
    "br str-damage": ("br str-damage 1", "sapped Strength, which is back in 8 turns"),
    "br energy-drain": ("br energy-drain 1", "levels, lost for good"),
    "br restore": ("br restore", "give back drained levels and Strength"),
    "br poison": ("br poison, br poison +2 onset=1t", "a save against death, at once or after a time"),
    "br bleed": ("br bleed 2, br ongoing 1d8 fire 2r", "damage each round"),
    "br save": ("br save poison, br save spells -2", "a plain save; one with a single save needs no name"),
    "br acts": ("br acts", "it does something, which breaks a rest"),
    "br is shaken": ("br is asleep 4t, br not asleep", "put on or clear a condition or spell; also save=spells, force"),
    'br is "war': ('br is "war song" 3r attack=+2', "any other effect, by its figures"),
    "br level": ("br level", "gain a level; add rolled to roll the die"),
    "fight ": ("fight party=6 foes=1", "start a fight; left out, each side's d6 is rolled. Also surprised=foes"),
    "br delay": ("br delay, br go", "with option initiative=individual: delay a turn; step back in"),
    "br init": ("br init 12, br before o1", "with that option: reorder; also after"),
    "rest 6h": ("light 1t, rest 1d, travel 3d br=rest", "pass time (s r m t h d w); r is 10 seconds, t is 10 minutes"),
}

# And for one with advantage
_FIFTH = {
    "add Bran": ("add Bran 4d10 hp=40 con_save=4", 'a character; also casts="bless, fire bolt" slots=4/3 spell_dc=13'),
    "br 7 crit": ("br 7 slashing magic", "any type of damage; also crit silver adamantine nonlethal"),
    "ogre attacks": (
        "ogre attacks br adv",
        "one attack; also dis, a weapon, full (multiattack), near far sneak +2",
    ),
    "br mi 6d6": ("br mi 8d6 fire dc=15", "one roll and a Dex save each; also save=con, adv or dis"),
    "dragon uses": ("mi uses fireball on o* slot=4", "a spell, an ability or a legendary action; also choose=poisoned"),
    "br trips": (
        "br grapples ogre, br shoves ogre",
        "contests of Athletics; a shove knocks prone, or add away",
    ),
    "br is fighting": ("br is dodging, br is cover", "also three-quarters-cover helped hidden flanking reckless"),
    "br carries": ('br carries "2 potions of healing"', "or a scroll; no rest refills them. Also drinks, drops"),
    "br cure": ("br cure 2 level=3", "cure wounds from a slot of level 2, by a caster whose modifier is +3"),
    "br treat": ("br stabilize", "first aid, already succeeded"),
    "br bind": ("br wind, br wind 2", "a short rest, in which it spends the hit dice that it needs, or so many"),
    "br str-damage": ("br is exhausted", "one level more; set now.exhaustion=1 sets it"),
    "br energy-drain": (
        "br is blessed 1m by=mi",
        "while that caster concentrates; mi not concentrating ends it",
    ),
    "br restore": ("dragon resists", "legendary resistance, against the save that it has just failed"),
    "br poison": None,
    "br save": ("br save con 12 adv", "a plain save"),
    "br acts": ("br reacts, br bonus-acts", "mark its reaction or its bonus action as spent until its turn"),
    "br is shaken": ("br is prone, br not prone", "put on or clear a condition; also 1m dc=13 save=wis until-saved"),
    'br is "war': ('br is "war song" 3r attack=+1d4', "any other effect, by its figures; also advantage=attack"),
}


def help_for(game: Game) -> list[tuple[str, str]]:
    changed: dict[str, tuple[str, str] | None] = {} if game.has_dcs else dict(_OLD_SCHOOL)
    if game.has_advantage:
        changed |= _FIFTH
    if not game.turns_undead:
        changed["ana turns"] = None
    rows = (next((new for start, new in changed.items() if row[0].startswith(start)), row) for row in HELP)
    return list(filter(None, rows))
