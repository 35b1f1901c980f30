"""Every registered system and every example goes through every check, and so can every pairing of parts."""

from functools import cache, partial, reduce
from random import Random

import pytest
from tabletop import ROOT

from bloodied import Refused
from bloodied.combat.contract.blows import swings
from bloodied.combat.effects.stance import FLAGS
from bloodied.core.chance import outcomes
from bloodied.lab.studies.conformance import CHECKS, fault_in, healths, table
from bloodied.lab.studies.conformance.trial import Examination
from bloodied.library import bestiary, sample_party
from bloodied.systems import Fighter, Stance, load_rules, system_names
from bloodied.systems.mixing.mix import SLOTS
from bloodied.systems.parts import Part
from bloodied.systems.parts.assembly import classes_of, options_of

POSTED = ("strain_injury.py", "shields.py", "exhaustion.py", "dismemberment.toml", "lingering.toml")
EXAMPLES = [ROOT / "examples" / name for name in ("grit.py", "injury.py", "mixed.toml", *POSTED)]
OPTION_SETS = [
    "body-points:bleeding=true,second_wind=true,monsters=bp,wounded_recovery=initial,cure_wakes=true,by_class=true",
    "vigour:death=zero,nonlethal_healing=hourly,remainder=vp,natural_armor=true",
    "journey:turn_order=atb,monsters=full,tokens=persist,heal_from=zero",
]
PAIRINGS = [
    *((name, game) for name in system_names() for game in load_rules(name).system.games),
    *((rules, None) for rules in (*EXAMPLES, *OPTION_SETS)),
    (OPTION_SETS[0], "pathfinder"),
]
QUICK_CHECKS = (
    healths.every_rule_returns_a_health,
    healths.chances_sum_to_one,
    healths.pools_stay_in_range,
    healths.damage_never_heals,
    healths.plain_damage_adds_up_where_it_is_said_to,
    healths.scratches_are_ignored_where_they_are_said_to_be,
    healths.time_in_pieces_equals_the_whole,
)


@cache
def trial_of(rules, game=None):
    return Examination(load_rules(rules, game=game), range(3))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize(("rules", "game"), PAIRINGS, ids=lambda name: str(name)[-30:])
def test_conformance(rules, game, check):
    assert fault_in(trial_of(rules, game), check) == ""


@pytest.mark.parametrize("slot", SLOTS)
@pytest.mark.parametrize("base", system_names())
@pytest.mark.parametrize("thorough", [False, pytest.param(True, marks=pytest.mark.thorough)], ids=["quick", "thorough"])
def test_every_pairing_passes_or_is_refused_with_the_reason(base, slot, thorough):
    game = "pathfinder" if base == "body-points" else None  # where it can take the d20 systems' parts
    tried = {load_rules(base).system.parts}
    for seed, source in enumerate(system_names()):
        try:
            rules = load_rules(base, game=game).with_parts({slot: source})
        except Refused as refusal:
            assert " needs " in str(refusal) or "both surges and hit dice" in str(refusal)
            continue
        if rules.system.parts not in tried:
            tried.add(rules.system.parts)
            trial = (
                Examination(rules) if thorough else Examination(rules, scripts=range(0), walks=range(seed, seed + 3))
            )
            faults = [fault for check in (CHECKS if thorough else QUICK_CHECKS) if (fault := fault_in(trial, check))]
            assert faults == [], rules.label


@pytest.mark.parametrize("name", system_names())
def test_an_attack_reads_only_the_offence_and_defence_of_a_stance(name):
    system, dice = load_rules(name).system, Random(name)
    assert system.strikes_as_usual
    builds = [system.build(sheet) for sheet in (*sample_party(7)[:2], *bestiary()[::9]) if sheet.attacks]

    def changed(stance, field):
        figure = dice.randint(0 if field == "images" else -4, 4)
        return stance._replace(**{field: not getattr(stance, field) if field in FLAGS else figure})

    for _ in range(20):
        attacker, target = dice.sample(builds, 2)
        stance = reduce(
            changed, dice.sample([each for each in Stance.__struct_fields__ if each != "sways"], 6), Stance()
        )

        def blows(mine, theirs, attacker=attacker, target=target):
            fighters = Fighter(attacker, mine), Fighter(target, theirs)
            return outcomes(partial(system.swing, swings(attacker.attacks[0])[0], *fighters))

        for other in (changed(stance, field) for field in Stance.__struct_fields__):
            assert other.offence != stance.offence or blows(other, stance) == blows(stance, stance)
            assert other.defence != stance.defence or blows(stance, other) == blows(stance, stance)


def test_an_options_name_is_not_taken_by_another_slot_or_by_the_contract():
    slots = {}
    for name in system_names():
        system = load_rules(name).system
        kinds = {slot: classes_of(system.parts, (slot,)) for slot in SLOTS} | {name: type(system).__mro__}
        for slot, declaring in kinds.items():
            for option in options_of(declaring):
                assert slots.setdefault(option, slot) == slot and not hasattr(Part, option), option


def broken(tmp_path, *changes):
    code = EXAMPLES[0].read_text("utf-8")
    for sound, unsound in changes:
        assert sound in code
        code = code.replace(sound, unsound)
    (path := tmp_path / "broken.py").write_text(code, "utf-8")
    return Examination(load_rules(path), range(3))


HEALS_ON_A_HIT = "health.hp_lost + damage", "damage"
ADDS_UP = "    def heal(", "    def plain_points(self, hit):\n        return hit.amount\n\n    def heal("
IGNORES_SCRATCHES = "    def heal(", "    minds_scratches = False\n\n    def heal("
HIT_BY_SHARE = "health.hp_lost + damage", "health.hp_lost + damage // (1 + health.hp_lost)"


@pytest.mark.parametrize(
    ("changes", "check", "words"),
    [
        (
            [("max(0, health.hp_lost - amount)", "health.hp_lost - amount")],
            healths.pools_stay_in_range,
            "see hit, heal",
        ),
        ([("step - health.rested % step if", "step if")], table.a_span_in_pieces_equals_the_whole, "differs"),
        ([("step - health.rested % step if", "step if")], healths.time_in_pieces_equals_the_whole, "differs"),
        ([("return step - health.rested % step if", "return 0 if")], healths.chances_sum_to_one, "at least 1 second"),
        (
            [("return health._replace(hp_lost=max", "health._replace(hp_lost=max")],
            healths.every_rule_returns_a_health,
            "returns None",
        ),
        ([HEALS_ON_A_HIT], healths.damage_never_heals, "set hits_can_heal"),
        ([("    temp: int = 0\n", "")], healths.every_creature_converts, "needs the fields temp"),
        ([ADDS_UP, ("hit.amount + hit.wounding", "hit.amount // 2")], CHECKS[5], "plain_points is wrong"),
        (
            [IGNORES_SCRATCHES, HIT_BY_SHARE],
            healths.scratches_are_ignored_where_they_are_said_to_be,
            "make a difference",
        ),
        ([("return health.hp_lost / self.hp", "return [][0]")], healths.pools_stay_in_range, "broken.py, line 47"),
        ([("return [Pool(", "return [None, Pool(")], healths.every_creature_converts, "healths.py, line"),
    ],
)
def test_the_checks_catch_a_broken_system(tmp_path, changes, check, words):
    assert words in fault_in(broken(tmp_path, *changes), check)


def test_a_hit_may_heal_on_purpose(tmp_path):
    trial = broken(tmp_path, HEALS_ON_A_HIT, ('    name = "grit"', '    name = "grit"\n    hits_can_heal = True'))
    assert fault_in(trial, healths.damage_never_heals) == ""
