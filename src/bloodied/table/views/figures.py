"""A creature's figures as its rolls now have them, and how far that is from its sheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict

from bloodied.combat.contract.attacks import blow_of, is_weapon
from bloodied.combat.contract.blows import Swing
from bloodied.combat.contract.fighter import Fighter
from bloodied.combat.contract.referee import Referee
from bloodied.combat.creature.saves import edge_against, save_bonus
from bloodied.combat.effects.stance import Stance
from bloodied.core.dice import dice
from bloodied.core.sheet import Attack
from bloodied.table.state import Creature

# These stand in for a sheet that lists no attack. Of all grips, only a natural one adds Str and Power Attack once
# under any rules.
PLAIN_MELEE = Attack("weapon", "melee", (0,), dice(1, 6), grip="natural")
PLAIN_RANGED = PLAIN_MELEE._replace(kind="ranged", grip="ranged")
_AGAINST = {
    "melee": PLAIN_MELEE,
    "ranged": PLAIN_RANGED,
    "touch": PLAIN_MELEE._replace(touch=True),
    "ranged_touch": PLAIN_RANGED._replace(touch=True),
}


class Change(TypedDict):
    by: int
    to: str  # "melee attacks, saves"


def as_it_stands(attack: Attack, fighter: Fighter, system: Referee) -> Attack:
    """With the bonuses and the damage that a swing of it would have, whatever the target."""
    swing = system.readied(Swing(attack, 0 if attack.bonuses else None), fighter)
    bonuses = tuple(bonus + (swing.bonus or 0) + fighter.stance.attack for bonus in attack.bonuses)
    return swing.attack._replace(bonuses=bonuses, damage=blow_of(swing, fighter, fighter, critical=False).damage)


def defences(creature: Creature) -> dict[str, int]:
    """The AC that each kind of attack meets."""
    fighter = creature.fighter
    return {kind: creature.build.game.armor_class(fighter, attack) for kind, attack in _AGAINST.items()}


def defence_words(creature: Creature) -> str:
    """As in "AC 14 (usually 16) · touch 10"."""
    game, usual, now = creature.build.game, creature.build.ac, defences(creature)
    parts = [
        f"AC {game.ac_words(now['melee'])}" + (f" (usually {game.ac_words(usual)})" if now["melee"] != usual else "")
    ]
    if now["ranged"] != now["melee"]:
        parts.append(f"{game.ac_words(now['ranged'])} against ranged")
    if game.labels.get("touch") != "":
        parts.append(f"touch {now['touch']}")
        if now["ranged_touch"] != now["touch"]:
            parts.append(f"ranged touch {now['ranged_touch']}")
    return " · ".join(parts)


def saves_words(creature: Creature) -> str:
    """Bonuses or, where saves have no DC, the numbers to reach."""
    game = creature.build.game
    figures = {save: game.save_figure(creature.build.sheet, creature.stance, save) for save in game.saves.names}
    if not game.has_dcs and len(alike := set(figures.values())) == 1:
        return f"Save {alike.pop()}"
    sign = "+" if game.has_dcs else ""
    return " · ".join(f"{save.title()} {figure:{sign}}" for save, figure in figures.items()).replace("-", "−")


def save_edges(creature: Creature) -> list[Change]:
    """What it adds to its saves against some kinds of thing."""
    return [Change(by=by, to=why) for by, why in edge_against(creature, ("fear", "charm", "death effects", "channel"))]


def changes(creature: Creature, system: Referee) -> list[Change]:
    """What its wounds and effects do to its own attacks and saves. Those of one size go together, the worst first."""
    if creature.health.dead or not creature.conditions:
        return []
    attacks, fighter = creature.build.attacks or (PLAIN_MELEE, PLAIN_RANGED), creature.fighter
    pairs = [(each, as_it_stands(each, fighter, system)) for each in attacks]
    aim = [(was, now.bonuses[0] - was.bonuses[0]) for was, now in pairs if was.bonuses]
    harm = [(was, now.damage.bonus - was.damage.bonus) for was, now in pairs if is_weapon(was)]
    build = creature.build
    saves = [
        (save.title(), save_bonus(creature, save) - build.game.save_bonus(creature.sheet, Stance(), save))
        for save in build.game.saves.names
    ]
    if len({by for _, by in saves}) == 1:
        saves = [("saves", saves[0][1])]
    groups: defaultdict[int, list[str]] = defaultdict(list)
    for words, by in dict.fromkeys((*_named(aim, "attacks"), *_named(harm, "damage"), *saves)):
        groups[by].append(words)
    return [Change(by=by, to=", ".join(groups[by])) for by in sorted(groups) if by]


def _named(moved: Sequence[tuple[Attack, int]], figure: str) -> Iterator[tuple[str, int]]:
    """In the widest words that are true: "attacks", else "ranged attacks", else "rapier attacks"."""
    for attack, by in moved:
        others = [each for each, other in moved if other != by]
        if not others:
            yield figure, by
        elif all(each.kind != attack.kind for each in others):
            yield f"{attack.kind} {figure}", by
        else:
            yield f"{_told_apart(attack, others)} {figure}", by


def _told_apart(attack: Attack, others: Sequence[Attack]) -> str:
    namesakes = [each for each in others if each.name == attack.name]
    if not namesakes:
        return attack.name
    if all(each.kind != attack.kind for each in namesakes):
        return f"{attack.kind} {attack.name}"
    return f"{'off-hand' if attack.off_hand else attack.grip} {attack.name}"
