"""Changing the rules, from now on. Nothing in the log is worked again."""

from typing import Any

from bloodied.combat.actions.action import Action
from bloodied.combat.contract.options import settings, spelled
from bloodied.combat.contract.revision import for_another_system
from bloodied.combat.creature.fitting import refit
from bloodied.combat.creature.status import tallied
from bloodied.combat.scene import Scene
from bloodied.core.errors import Refused
from bloodied.systems import Rules
from bloodied.systems.rules import rules_from_record
from bloodied.table.state import State


class SetOptions(Action, frozen=True):
    options: dict[str, str]

    def happen(self, scene: Scene[State]) -> None:
        _change(scene, scene.state.rules.with_options(self.options))


class ChangeRules(Action, frozen=True):
    record: dict[str, Any]

    def happen(self, scene: Scene[State]) -> None:
        _change(scene, rules_from_record(self.record, scene.state.code))


def _change(scene: Scene[State], rules: Rules) -> None:
    old = scene.state.rules
    if scene.state.fight and bool(old.system.ticks_a_round) != bool(rules.system.ticks_a_round):
        raise Refused("The turn order can't change during a fight. Type end first.")
    other_pools = (rules.name, rules.parts.get("pools")) != (old.name, old.parts.get("pools"))
    if other_pools:
        _check_unhurt(scene, rules)
        scene.say("", f"the rules change from {old.label} to {rules.label}")
    else:
        _tell_changes(scene, old, rules)
    scene.state.rules = rules
    for creature in scene.everyone():
        if other_pools:
            kept = {field: getattr(creature.health, field) for field in ("dead", "temp", *creature.build.lasting)}
            health = creature.build.fresh._replace(**kept)
            creature = creature.but(health=health, sheet=for_another_system(creature.sheet, old.system, rules.system))
        scene.put(refit(creature, scene.now))


def _check_unhurt(scene: Scene[State], rules: Rules) -> None:
    hurt = [
        each.name
        for each in scene.living()
        if not each.build.fit(each.health) or each.status.drain_due or tallied(each.status.damage, "con")
    ]
    if hurt:
        raise Refused(
            f"The wounds of {', '.join(hurt[:6])} have no exact match under {rules.label}."
            " Let them heal first, or start a new campaign."
        )


def _tell_changes(scene: Scene[State], old: Rules, new: Rules) -> None:
    was = {each.name: each.value for each in settings(old.system.options)}
    changed = [each for each in settings(new.system.options) if each.value != was.get(each.name, each.default)]
    for each in changed:
        scene.say("", f"option {each.name}: {spelled(was.get(each.name, each.default))} → {spelled(each.value)}")
    if not changed:
        scene.say("", f"the rules {'stay' if new.record() == old.record() else 'are now'} {new.label}")
