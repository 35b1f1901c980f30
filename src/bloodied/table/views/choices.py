"""What a creature can do on its turn, and what the game master has to remember for it."""

from typing import Literal, TypedDict

from bloodied.combat.contract.deeds import STANCE
from bloodied.combat.creature.abilities import unready, usable, uses_left
from bloodied.combat.creature.attacking import full_attack
from bloodied.combat.creature.costs import charge_of, kept_up, slots_left
from bloodied.combat.creature.hands import dropped
from bloodied.combat.creature.status import tallied
from bloodied.core.abilities import Ability
from bloodied.core.names import fold
from bloodied.core.sheet import Attack
from bloodied.formats.abilities.coverage import not_modelled
from bloodied.formats.attacks import print_attack
from bloodied.table.state import Creature, State
from bloodied.table.views.figures import as_it_stands


class AttackChoice(TypedDict):
    name: str
    words: str  # with its present bonuses
    word: str  # picks exactly this one, after `attacks TARGET`
    ranged: bool
    swings: int  # in the full attack that it is part of


class AbilityChoice(TypedDict):
    name: str  # picks it, after `uses`
    words: str
    uses_left: int | None
    uses_max: int | None
    recharge: int | None  # rounds to wait
    ready: bool
    free: bool  # it costs no action
    helpful: bool
    heals: bool
    targets: Literal["one", "many", "self"]
    cost: str  # what else it takes or waits for, such as "bonus action" or "recharge 5–6"
    legendary: bool
    slots: list[list[int]]  # each level that could cast it, and how many are left
    options: list[str]  # for `choose=`
    aims: bool  # it makes an attack roll, or calls for a save


def attack_choices(creature: Creature, state: State) -> list[AttackChoice]:
    attacks, gone = creature.build.attacks, dropped(creature)
    return [
        AttackChoice(
            name=attack.name,
            words=print_attack(as_it_stands(attack, creature.fighter, state.rules.system)),
            word=_word(attacks, number),
            ranged=attack.kind == "ranged",
            swings=sum(each.attack.name not in gone for each in full_attack(creature, attack)),
        )
        for number, attack in enumerate(attacks)
        if attack.name not in gone
    ]


def _word(attacks: tuple[Attack, ...], number: int) -> str:
    attack = attacks[number]
    if not any(each.name == attack.name for each in attacks[:number]) and '"' not in attack.name:
        return attack.name if attack.name.isalpha() else f'"{attack.name}"'
    first_of_kind = next(each for each in attacks if each.kind == attack.kind and fold(attack.name) in fold(each.name))
    return f'{attack.kind} "{attack.name}"' if first_of_kind is attack else f"weapon={number + 1}"


def ability_choices(creature: Creature) -> list[AbilityChoice]:
    return [
        AbilityChoice(
            name=ability.name,
            words=creature.build.game.ability_words(ability),
            uses_left=uses_left(creature, ability),
            uses_max=ability.uses or None,
            recharge=tallied(creature.status.recharging, ability.name) or None,
            ready=not unready(creature, ability),
            free=ability.trigger != "action",
            helpful=ability.on != "foes",
            heals=ability.on != "foes" and any(each.kind in ("heal", "cure", "channel") for each in ability.outcomes),
            targets="self" if ability.on == "self" else "many" if _takes_several(ability) else "one",
            cost=_cost_words(creature, ability),
            legendary=bool(ability.legendary),
            slots=[[level, left] for level, left in slots_left(creature).items() if left and level >= ability.slot > 0],
            options=[each.to for each in ability.outcomes if ability.one_of],
            aims=bool(ability.dc or ability.touch or ability.strikes),
        )
        for ability in usable(creature.sheet, creature.build.game)
    ]


def _takes_several(ability: Ability) -> bool:
    area = ability.is_spell and ability.is_area and not ability.touch
    return area or ability.targets > 1 or (bool(ability.slot) and ability.higher_adds in ("targets", "shots"))


def _cost_words(creature: Creature, ability: Ability) -> str:
    running = kept_up(creature, ability) is not None
    waiting = charge_of(ability) in creature.status.uncharged
    parts = (
        {"bonus": "bonus action"}.get(ability.cost, ability.cost),
        ability.legendary and f"costs {ability.legendary}",
        "recharging" if waiting else ability.recharge_on and f"recharge {ability.recharge_on}–6".replace("6–6", "6"),
        "running" if running else ability.slot and f"level {ability.slot}",
        ability.concentration and "concentration",
    )
    return ", ".join(str(each) for each in parts if each)


def passive_abilities(creature: Creature) -> list[str]:
    """Those that come with its attacks or with hits on it, and are applied unasked."""
    unasked = ("hit", "rend", "grab", "swallow", "struck")
    return [each.text for each in creature.sheet.abilities if each.trigger in unasked]


def reminders(creature: Creature) -> list[str]:
    """What its sheet has that no rule runs. Some feats run at the table, though the lab doesn't choose them."""
    game = creature.build.game
    played = {name.replace("-", " ") for name, effect in game.catalogue.items() if STANCE in effect.kinds}
    played |= {f"{degree} {name}" for degree in ("improved", "greater") for name in game.manoeuvres}
    return [each for each in not_modelled(creature.sheet) if each not in played]
