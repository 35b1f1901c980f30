"""Special abilities and spells, as data. What one can do is a closed set, so that the lab can tabulate it."""

import re
from typing import Literal, NamedTuple

from bloodied.core.clock import ROUND
from bloodied.core.dice import Dice
from bloodied.core.frozen import Frozen

Save = str  # one of its game's, such as "fort"
PLAIN_SAVE = 20  # stands for the DC in a game that has none. A save at -2 has one that is 2 higher
LEFT_OUT = re.compile(r"\bnot modell?ed\b:? ?", re.I)
USED_UP = re.compile(r"^(?:oil|dose)s? of |(?:^| )(?:potion|elixir|scroll)s?(?:$| of )")
FLASK = re.compile(r"alchemist'?s fire|holy water|^acid$|\b(?:flask|vial)s?\b")
ATTACH = "attach"  # the ability of one whose grab needs no check, and which then does its harm each turn
WHILE_HELD: "Until" = "it is let go"
OWN_KIND = "its own kind"  # what a summoning names, to call more like its user
ONLY_A_GUESS = "these figures are only the lab's guess. "  # starts what such a spell leaves out
SCORES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}


class Span(NamedTuple):
    """A time that may be rolled, such as 1d4+1 rounds."""

    number: Dice
    unit: int = ROUND  # in seconds


class Modifier(NamedTuple):
    """One figure of an effect: `attack=+2:morale`, or `resist=10:fire`."""

    stat: str
    amount: int
    type: str = ""


OutcomeKind = Literal[
    "damage",
    "ongoing",
    "bleed",
    "ability-damage",
    "ability-drain",
    "energy-drain",
    "effect",
    "death",
    "heal",
    "channel",
    "cure",
    "restore",
    "end",
    "engulf",
    "summon",
    "wear",
]
AtZero = Literal["", "spares", "kills", "petrifies"]  # it stops at 1, or does more to one whom it brings to 0
Trigger = Literal[
    "", "hit", "rend", "grab", "swallow", "hold", "struck", "damaged", "action", "aura", "death", "running"
]
Until = Literal["", "its next turn", "its next turn ends", "the user's next turn ends", "it is let go"]


class Outcome(Frozen, frozen=True, omit_defaults=True):
    """One thing that an ability does to a creature. `combat.creature.kinds` has a class for each kind.

    | kind | amount | to |
    |---|---|---|
    | damage | points | an energy, or "half" one; "weapon", which DR stops; "nonlethal"; or nothing |
    | ongoing | points a round, for `lasts` | the same; or in a stomach "con", "con drain" or "levels" |
    | bleed | points a round | nothing for hit points; or "con" or "con drain" |
    | ability-damage, ability-drain | points | a score, such as "con" |
    | energy-drain | levels, which lapse after any `lasts` | |
    | effect | temporary HP, if any | a condition or a name from the catalogue, for `lasts` |
    | death | | |
    | heal | points | |
    | channel | points, which heal one of the living and the undead, and harm the other | "positive" or "negative" |
    | cure | the tier | |
    | restore | points; none for all | what `scores.restore` takes |
    | end | 1 to ease it by a degree | a condition, such as "poisoned"; or "image", for one mirror image |
    | engulf | points a round, while the user holds it | an energy, or nothing |
    | wear | points to the weapon in its hand, if any | "metal" or "wooden", if it must be |
    | summon | how many come, for `lasts` | the name of a creature |
    """

    kind: OutcomeKind
    amount: Dice = Dice()
    to: str = ""
    lasts: Span | None = None  # left out: until it is cleared
    modifiers: tuple[Modifier, ...] = ()  # an effect's figures, in place of the catalogue's
    save: Literal["negates", "halves", "no", "only"] = "negates"  # "no" help from a save; "only" after a success
    until_saved: bool = False  # an effect's save comes again on each of its turns, and ends it
    only: tuple[str, ...] = ()  # limits on whom it is for, in the words of `core.whom`
    percent: int = 100  # of what its dice come to
    at_zero: AtZero = ""
    rolls_figures: bool = False  # its amount is no temporary HP, but the size of each of its modifiers
    of_user: bool = False  # its amount is the hit points that its user has left, as with a dragon's breath
    critical: bool = False  # its amount has been doubled by one
    until: Until = ""  # where a turn ends it, in place of `lasts`
    fails_by: int = 0  # it comes only if the save fails by this or more; negative for only if it doesn't
    face: int = 0  # it is a row of a table, on which each target gets a roll
    throw: Save = ""  # such a row's save, the one that ends it, or that of `own_dc`
    own_dc: int = 0  # of a second save, which negates this alone
    on_critical: bool | None = None  # it comes only with a critical hit, or only with any other
    # What befalls a weapon: any damage "breaks" it; or, with no dice, it "ruins" it by a step or "destroys" it
    wear: Literal["", "breaks", "ruins", "destroys"] = ""

    @property
    def average(self) -> float:
        return self.amount.average * self.percent / 100


class Course(NamedTuple):
    """How a poison or a disease runs."""

    condition: Literal["poisoned", "diseased"] = "poisoned"
    onset: Span | None = None
    every: int = ROUND  # seconds between its times
    times: int = 0  # 0 lasts until it is cured
    cure: int = 0  # the saves in a row that cure it; 0 for none
    then: tuple[Outcome, ...] = ()  # a 3.5 poison's secondary effect, a minute later
    saves_once: bool = False  # one who fails the first save gets no other, and more doses add nothing
    later: tuple[Outcome, ...] = ()  # Pathfinder's secondary effect, for each failure after the first

    @property
    def secondary(self) -> tuple[Outcome, ...]:
        return self.then or self.later

    @property
    def kind(self) -> str:
        return "poison" if self.condition == "poisoned" else "disease"


class Stir(NamedTuple):
    """The damage that sets an ability off in the one who is dealt it, and what comes besides the outcomes."""

    by: tuple[str, ...] = ()  # edges and energies
    by_magic: bool = False
    by_critical: bool = False
    unharmed: bool = False  # it takes none of that damage
    splits_above: int = 0  # hit points
    heals_one_in: int = 0  # of those points


class Ability(Frozen, frozen=True, omit_defaults=True):
    """It is one that no rule models if it has no trigger.

    | trigger | When |
    |---|---|
    | hit | With each hit of an attack that names it among its riders |
    | rend | When `hits` swings of the attack named `attack` hit one target in a round |
    | grab | With each grab that succeeds |
    | swallow | With a grab on a smaller creature that it holds already. What it does lasts as long as the grip |
    | hold | As `swallow`, for what a stomach brings besides its damage. No sheet has it |
    | struck | On one who hits the creature in melee from close by, with any sort of weapon that `attack` names |
    | damaged | On the creature itself, when it is dealt the damage that `stir` names |
    | action | When the creature uses it |
    | aura | As `action`, but it costs no action, and in the lab each foe meets it once as the fight starts |
    | death | Once, as the creature dies |
    | running | It is on the creature already, as a protection with a limit is |
    """

    name: str  # in lower case: "poison", "breath weapon", "fireball"
    text: str  # in a stat block's words, which read back as this ability
    trigger: Trigger = ""
    outcomes: tuple[Outcome, ...] = ()
    dc: int = 0  # 0 allows no save. For energy drain it is that of the save a day later
    save: Save = "fort"
    course: Course | None = None
    on: Literal["foes", "allies", "self"] = "foes"  # whom it is meant for
    targets: int = 1  # how many it catches in the lab
    uses: int = 0  # a day; 0 for no limit
    recharge: Dice = Dice()  # rounds
    touch: Literal["", "melee", "ranged"] = ""  # it needs a touch attack
    caster_level: int = 0  # set for a spell that allows spell resistance, and for a cure
    limit: int = 0  # it takes hold only at or below this many HP
    kinds: tuple[str, ...] = ()  # what a creature may be immune to: "fear", "mind-affecting", "death effects"
    attack: str = ""
    hits: int = 2
    most_hit_dice: int = 0  # it takes hold only on a creature of this level or less
    smaller_than: str = ""  # and only on one below this size
    only: tuple[str, ...] = ()  # other limits on whom it works on, in the words of `core.whom`
    shots: int = 1  # rays or missiles, each with its own target and dice
    hit_dice: Dice = Dice()  # that it can affect in all
    wary: int = 0  # the bonus on its save in a fight
    disbelief: bool = False  # a Will save comes first, and negates it
    once_a_day: bool = False  # one who saves is immune to this creature's for a day
    but: str = ""  # what the game's text for an ability of its name has, and no rule runs
    riders: tuple[str, ...] = ()  # the names of its user's abilities that come with it, to those who fail its save
    hit_dice_each: int = 0  # in the lab: how many of its rolled `hit_dice` each of several targets takes up
    chance: int = 100  # in 100, that a summoning is answered
    says_once_a_turn: bool = False
    charges: bool = False  # its `uses` are all that it will ever have
    attack_bonus: int | None = None  # with `touch`: a spell attack, against the whole AC
    recharge_on: int = 0  # once used, it comes back on this or more on a d6, as its user's turn starts
    shares: str = ""  # the ability whose uses and recharge it spends
    per_rest: bool = False  # its uses come back with a short rest
    cost: Literal["", "bonus", "reaction"] = ""  # in place of an action
    legendary: int = 0  # the legendary actions that it costs
    strikes: tuple[str, ...] = ()  # the attacks that it makes, by name; or "full"
    escape_dc: int = 0  # of the check that ends what it puts on
    slot: int = 0  # the least level of the spell slot that it spends
    higher: Dice = Dice()  # what each level of slot above that adds
    higher_adds: Literal["amount", "amount by twos", "targets", "shots"] = "amount"
    concentration: bool = False
    sustained: int = 0  # seconds for which it can be used again at no cost
    one_of: bool = False  # its user chooses one of its outcomes
    cmb: int | None = None  # it takes hold by a grapple check with this bonus
    on_held: Literal["", "freely", "by a check"] = ""  # it is for one whom its user holds as its turn starts
    dodge_dc: int = 0  # a Reflex save comes first, and avoids it
    in_rounds: int = 100  # in 100, in which its user thinks of it
    cue: Literal["", "hurt", "half"] = ""  # its user must be wounded, or halfway to dropping
    stir: Stir | None = None
    gains: tuple[Outcome, ...] = ()  # for its user, each time that it harms a foe
    per_point: bool = False  # their amounts come for each point of a score, or each level, that it takes
    overflows: bool = False  # healing that its user has no room for becomes temporary HP

    @property
    def is_consumable(self) -> bool:
        """Whether no rest brings back its uses. A potion is, even if it was written with uses a day."""
        return self.charges or bool(self.uses and USED_UP.search(self.name))

    @property
    def is_flask(self) -> bool:
        """A splash weapon that anyone can buy, as an alchemist's own bombs are not."""
        return "splash" in self.kinds and not self.is_spell and bool(FLASK.search(self.name))

    @property
    def once_a_turn(self) -> bool:
        """On one victim, however many grabs succeed. A campaign may hold a d20 blood drain that doesn't say so."""
        return self.says_once_a_turn or (self.trigger == "grab" and self.name == "blood drain" and bool(self.but))

    @property
    def minds_user(self) -> bool:
        """Whether reaching a foe hangs on how its user stands."""
        return self.on == "foes" and bool(self.touch or self.on_held)

    @property
    def is_spell(self) -> bool:
        return "spell" in self.kinds

    @property
    def is_cast(self) -> bool:
        """A spell that its user must speak, as one from a potion or a wand is not."""
        return self.is_spell and not (self.is_consumable and "scroll" not in self.name)

    @property
    def is_area(self) -> bool:
        return "targeted" not in self.kinds and (self.targets > 1 or self.is_spell or "splash" in self.kinds)

    @property
    def is_channelled(self) -> bool:
        return self.name.startswith("channel")

    @property
    def is_a_guess(self) -> bool:
        return self.left_out.startswith(ONLY_A_GUESS)

    @property
    def minds_resistance(self) -> bool:
        """Whether it is known if spell resistance applies."""
        return bool(self.text) and "unknown spell" not in self.kinds

    @property
    def unplayed(self) -> str:
        return "; ".join(filter(None, (self.left_out, self.but)))

    @property
    def left_out(self) -> str:
        """The part of its words that no rule runs."""
        _, *rest = LEFT_OUT.split(self.text, maxsplit=1)
        if rest:
            return rest[0].removesuffix(")") or self.name
        return "" if self.trigger else self.text
