"""The light of a fight: darkness, sunlight, and powers that need one or the other. Every creature here is invented."""

import pytest
from formats.test_block_abilities import thing
from lab.agreement import disagreements, gaps, played, simulated
from lab.scenes import ANN, BO, BRUTE, IMP, MAGE, fight

from bloodied import load_rules
from bloodied.core.errors import Refused
from bloodied.core.senses import sights
from bloodied.core.sheet import Sheet
from bloodied.formats.fields import read_fields
from bloodied.games import PATHFINDER
from bloodied.lab import replay, simulate
from bloodied.lab.reports.answers import opening
from bloodied.lab.scenario.combatants import cast_of
from bloodied.lab.scenario.day import Member, PlannedFight, Scenario
from bloodied.lab.scenario.foresight import wanted
from bloodied.library.samples import sample_party

RULES = load_rules("pathfinder")
DWARF = ANN | {"name": "Dag", "subtypes": "dwarf"}


def lurker(spell, *special, **fields):
    return BRUTE | {"name": "Lurker", "abilities": [f"{spell} (CL 5, 1/day)"], "special": list(special), **fields}


def story(party, foes, **tactics):
    return "\n".join(replay(fight(party, foes, **tactics), run=1))


def foe(sheet, light):
    scenario = Scenario((Member(read_fields(ANN)),) * 2, (PlannedFight((Member(sheet),)),))
    return cast_of(scenario.with_tactics({"light": light}), RULES).foes[0][0]


@pytest.mark.parametrize(
    ("spell", "sense", "light", "leaves"),
    [
        ("darkness", "darkvision", "torches", "in-darkness"),
        ("darkness", "darkvision", "shade", "in-dim-light"),
        ("darkness", "darkvision", "daylight", ""),
        ("darkness", "blindsense", "torches", ""),
        ("darkness", "blindsight", "torches", "in-darkness"),
        ("deeper darkness", "darkvision", "torches", ""),
        ("deeper darkness", "see in darkness", "torches", "in-darkness"),
        ("deeper darkness", "darkvision", "shade", "in-darkness"),
        ("deeper darkness", "darkvision", "daylight", "in-dim-light"),
    ],
)
def test_a_darkness_goes_by_the_light_and_by_its_casters_eyes(spell, sense, light, leaves):
    cast = foe(read_fields(lurker(spell, sense)), light)
    assert [each.outcomes[0].to for each in cast.abilities] == [leaves] * bool(leaves)
    assert not [gap for gap in cast.decisive if "darkness" in gap]


def test_a_dwarf_sees_in_darkness_but_not_in_deeper_darkness():
    plain = story([ANN, BO, DWARF], [lurker("darkness", "darkvision")])
    deeper = story([ANN, BO, DWARF], [lurker("deeper darkness", "see in darkness")])
    assert [f"{name}: in-darkness" in each for each in (plain, deeper) for name in ("Ann", "Dag")] == [1, 0, 1, 1]


def test_it_is_not_cast_over_an_ally_who_needs_light():
    assert "in-darkness" not in story([ANN, BO], [lurker("darkness", "darkvision"), IMP])
    assert "in-darkness" in story([ANN, BO], [lurker("darkness", "darkvision"), IMP | {"type": "outsider"}])


def test_blind_fight_makes_it_worth_blinding_everyone():
    (spell,) = foe(read_fields(lurker("darkness", feats="blind-fight")), "torches").abilities
    assert {each.stat: each.amount for each in spell.outcomes[0].modifiers} == {"miss": 50, "attack": 2}


def test_a_foes_daylight_ends_it():
    bearer = BO | {"abilities": ["utility spells (not modelled: light, daylight)"]}
    (spell,) = cast_of(fight([ANN, bearer], [lurker("darkness", "darkvision")]), RULES).foes[0][0].abilities
    assert spell.outcomes[0].lasts.number.average * spell.outcomes[0].lasts.unit == 6


@pytest.mark.parametrize(("sense", "cast"), [("darkvision", False), ("see in darkness", True)])
def test_in_35_it_only_conceals_and_darkvision_is_no_help(sense, cast):
    weak = lurker("deeper darkness", sense, melee="bite +0 (1d3)")
    assert ("Dag: in-dim-light" in story([ANN, DWARF], [weak], game="dnd35", light="daylight")) == cast


def test_the_report_says_which_light_it_took():
    result = simulate(fight([ANN, BO], [lurker("darkness", "darkvision")]), runs=20)
    assert "the lab assumes that the fight is by torchlight" in "\n".join(map(str, opening([result])))


def test_the_kernel_agrees_with_the_table():
    scenario = fight([ANN, BO, DWARF], [lurker("darkness", feats="blind-fight")])
    assert disagreements(gaps([(played(scenario, RULES, 60), simulated(scenario, RULES, 600))])) == {}


def test_a_seasoned_party_would_bring_a_light():
    foes = (PlannedFight((Member(read_fields(lurker("darkness", "darkvision"))),)),)
    scenario = Scenario(tuple(map(Member, sample_party(9))), foes)
    lacks = [
        wanted(each, PATHFINDER, slain_outright=False) for each in (scenario, scenario.with_tactics({"light": "shade"}))
    ]
    assert lacks == [["light to undo a darkness"], []]


def test_a_game_without_these_rules_refuses_another_light():
    with pytest.raises(Refused, match="doesn't play the light"):
        simulate(fight([ANN], [IMP], game="dnd5e", light="daylight"), runs=1)


def test_senses_are_read_from_the_block_and_not_from_its_spells():
    senses = ("low-light vision, blindsense 30 ft.", "darkvision 60 ft.", "see in darkness")
    texts = (f"Init +1; Senses {each}; Perception +2\nAC 12\n1/day-true seeing, darkvision" for each in senses)
    assert [len(sights(Sheet("Imp", type="humanoid", source=each))) for each in texts] == [0, 1, 2]


@pytest.mark.parametrize(
    ("weakness", "figure", "in_the_sun"),
    [
        ("light blindness", "attack", -1),
        ("light sensitivity", "attack", -1),
        ("light aversion", "save", -4),
        ("sunlight powerlessness", "no_attacks", True),
    ],
)
def test_a_weakness_to_light_is_played_in_daylight(weakness, figure, in_the_sun):
    sheet = thing(defence=f"Weaknesses {weakness}")
    stances = [foe(sheet, light).creature.stance for light in ("torches", "shade", "daylight")]
    assert [getattr(each, figure) for each in stances] == [0, 0, in_the_sun]
    assert bool(foe(sheet, "daylight").decisive) == (figure == "no_attacks")


def test_any_other_harm_from_the_sun_is_a_gap_in_daylight():
    sheet = thing(prose="Sun Weakness (Ex) While it is in sunlight, it loses its damage reduction and its claws.")
    assert [foe(sheet, light).decisive for light in ("torches", "daylight")] == [(), ("sun weakness, in daylight",)]


@pytest.mark.parametrize(
    ("prose", "misses"),
    [
        ("In areas of dim light or darkness, it gains concealment (20% miss chance).", [0, 0]),
        ("It gains concealment (20% miss chance) while it is in bright light.", [0, 20]),
        (
            "In normal light, it has total concealment (50% miss chance). In bright light, it has no concealment.",
            [50, 0],
        ),
        (
            "In any light other than full daylight, it disappears into the shadows, "
            "giving it concealment (50% miss chance).",
            [50, 0],
        ),
    ],
)
def test_a_power_that_needs_some_light_goes_by_the_tactic(prose, misses):
    casts = [foe(thing(prose=f"Veil (Su) {prose}"), light) for light in ("torches", "daylight")]
    assert [(each.creature.stance.miss, each.decisive) for each in casts] == [(miss, ()) for miss in misses]


def test_its_own_darkness_wakes_a_power_of_the_dark():
    prose = "Veil (Su) When it is in darkness, it gains concealment (20% miss chance)."
    sheet = thing(
        prose=prose, defence="Defensive Abilities blindsight", offence="Spell-Like Abilities (CL 5th)\n1/day-darkness"
    )
    assert foe(sheet, "torches").creature.stance.miss == 20


def test_what_it_can_do_from_afar_it_does_from_beyond_the_torches():
    prose = (
        "Gloom Bolt (Su) While in dim light or darkness, it can hurl a 30-foot line of gloom as a standard action. "
        "Creatures in the line take 6d6 points of cold damage (Reflex DC 15 half)."
    )
    assert [len(foe(thing(prose=prose), light).abilities) for light in ("torches", "shade")] == [1, 0]


def test_only_the_part_that_needs_another_light_is_set_aside():
    prose = "Shade (Su) In darkness, it gains DR 10/magic. In addition, any creature that it hits loses all its spells."
    assert foe(thing(prose=prose), "torches").decisive == ("shade",)


def test_nobody_meets_a_gaze_in_the_dark():
    def gazer(does):
        return lurker("darkness", "darkvision") | {
            "abilities": ["darkness (CL 5, 1/day)", f"dire gaze ({does}, Will DC 9)"]
        }

    assert "in-darkness" not in story([ANN, BO], [gazer("petrified")], gazes="ignore")
    *_, dark = story([ANN, BO], [gazer("shaken for 1 round") | {"hp": 90}], gazes="ignore").partition("Bo: in-darkness")
    assert dark
    assert "Will save" not in dark


def test_one_who_cant_see_aims_no_spell():
    mage = MAGE | {"melee": "staff +0 (1d3)", "abilities": ["magic missile (CL 3)"]}
    scenario = fight([ANN, mage], [lurker("darkness", "darkvision", hp=50)])
    *_, dark = "\n".join(replay(scenario, run=1)).partition("Mo: in-darkness")
    assert ("Mo attacks" in dark, "magic missile" in dark) == (True, False)
    assert disagreements(gaps([(played(scenario, RULES, 60), simulated(scenario, RULES, 600))])) == {}
