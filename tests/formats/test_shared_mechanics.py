"""What many monsters share, read from a block's own words. Every creature here is invented."""

import pytest
from formats.test_block_abilities import thing
from formats.test_clauses import BLAST, VENOM
from formats.test_weighing import HERO

from bloodied.formats.abilities.coverage import decisive
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.fields import read_fields, write_fields

FIRE = BLAST + "Those in the area take 4d6 points of fire damage (DC 15 Reflex half). "
DAZE = "Knell (Ex) A creature struck by its bite must make a DC 15 Fortitude save or be dazed for 1 round. "
GRABS = {"rider": " plus grab"}

PLAYED = [
    (
        {
            "offence": "Special Attacks sleep gaze",
            "prose": "Sleep (Su) Sleep for 1 minute (a standard action wakes the victim, as does damage), 30 feet,"
            " Will DC 12 negates.",
        },
        "sleep gaze (asleep for 1 minute, Will DC 12)",
    ),
    (
        {"prose": BLAST + "Those in the area must make a DC 15 Will save or gain 1 negative level."},
        "1 level negated by a save, Will DC 15",
    ),
    (
        {
            "offence": "Special Attacks song",
            "prose": "Song (Su) When a fen thing sings, all creatures within a 100-foot spread must succeed on a DC 15"
            " Will save or become captivated. A victim moves toward the fen thing by the most direct means available."
            " This effect continues for as long as the fen thing sings.",
        },
        "100 targets, captivated for 1 minute",
    ),
    ({"rider": " plus bleed", "offence": "Special Attacks bleed (1 Con)"}, "bleed (1 Con)"),
    ({"rider": " plus bleed", "offence": "Special Attacks bleed 2"}, "bleed (2)"),
    (
        {"prose": FIRE + "They must also make a DC 14 Will save or be confused for 1d4 rounds."},
        "confused for 1d4 rounds even on a save with its own Will DC 14",
    ),
    (
        {"prose": DAZE + "On a critical hit, the target is instead stunned for 1d4 rounds."},
        "dazed for 1 round on a plain hit, stunned for 1d4 rounds on a critical",
    ),
    (
        {
            "prose": "Gore (Ex) When a fen thing confirms a critical hit with its bite, the target must succeed at a"
            " DC 15 Fortitude save or take 1d4 points of Constitution damage."
        },
        "1d4 Constitution damage on a critical",
    ),
    (
        {
            "prose": BLAST + "Those in the area must make a DC 15 Will save or be sickened for 1 minute. Creatures"
            " that are already sickened become nauseated for 1d4 rounds instead."
        },
        "sickened for 1 minute unless sickened, nauseated for 1d4 rounds if sickened",
    ),
    (
        {
            "prose": BLAST + "Those in the area must make a DC 15 Fortitude save or be nauseated for as long as they"
            " remain in the cloud and for 1d4 rounds after leaving."
        },
        "nauseated for 1d4+1 rounds",
    ),
    (
        {
            "prose": "Hot Blood (Ex) Any creature that damages a fen thing with a slashing or piercing melee weapon"
            " takes 1d6 points of fire damage."
        },
        "when hit in melee, by slashing or piercing, 1d6 fire",
    ),
    (
        {
            "prose": f"{VENOM}\n{BLAST}Any creature in the area must succeed at a DC 13 Reflex save or be exposed to"
            " the fen thing's poison."
        },
        "Reflex DC 13 avoids; Fort DC 15",
    ),
    (
        GRABS | {"prose": "Maw (Ex) If a fen thing pins a grappled creature, it deals 1d4 points of Strength drain."},
        "on one it holds by a grapple check, 1d4 Strength drain",
    ),
    (GRABS | {"offence": "Special Attacks rake (2 claws +9, 1d6+4/19-20)"}, "rake (2 claws +9, 1d6+4)"),
    (
        {"rider": " plus attach) or gore +9 (1d4", "offence": "Special Attacks blood drain (1 Con)"},
        "attach (1d6+3 weapon, 1 Con)",
    ),
    (
        GRABS | {"offence": "Special Attacks stun (DC 15), swallow whole (2d6 acid plus stun, AC 15, 7 hp)"},
        "swallow whole (2d6 acid, brings stun, AC 15, 7 hp)",
    ),
    (
        GRABS
        | {
            "offence": "Special Attacks cage (2d6 plus 1 Con, AC 15, 7 hp)",
            "prose": "Cage (Ex) This works like swallow whole. It can swallow a foe of up to Medium size.",
        },
        "cage (swallows, 2d6 plus 1 con, up to medium, AC 15, 7 hp)",
    ),
]


@pytest.mark.parametrize(("parts", "phrases"), PLAYED)
def test_it_is_played(parts, phrases):
    sheet = thing(**parts)
    assert any(phrases in each.text for each in sheet.abilities), [each.text for each in sheet.abilities]
    assert decisive(sheet, [HERO], alone=True) == []
    assert read_fields(write_fields(sheet)).abilities == sheet.abilities


@pytest.mark.parametrize(
    "prose",
    [
        "Shards (Ex) When a creature strikes a fen thing with a weapon, its armor takes 3d6 points of damage.",
        "Maw (Ex) If a fen thing pins a grappled creature, it deals 1d4 points of Strength drain.",  # it has no grab
    ],
)
def test_what_would_be_played_wrongly_is_only_shown(prose):
    assert not any(each.trigger for each in thing(prose=prose).abilities)


def test_the_lab_adds_a_pouncing_rake_a_grapple_and_a_critical_feat():
    cat = as_fought(thing(offence="Special Attacks pounce, rake (2 claws +9, 1d4)"), [HERO])
    assert [(each.shots, each.on_held) for each in cat.abilities if each.name == "pouncing rake"] == [(2, "")]
    leech = as_fought(thing(offence="Special Attacks blood drain (1d4 Con)"), [HERO])
    assert (leech.attacks[-1].riders, leech.attacks[-1].bonuses, decisive(leech)) == (("blood drain",), (8,), [])
    keen = thing(feats="Stunning Critical", rider="/11-20), 6 slams +20 (1d4/11-20")
    assert (decisive(keen), decisive(as_fought(keen, [HERO]))) == (["stunning critical"], [])


def test_spawn_that_split_off_may_decide_a_fight():
    spawn = "Create Spawn (Ex) Blades deal it no damage. Instead, part of it splits off into a jelly."
    assert decisive(thing(prose=spawn), [HERO]) == ["create spawn"]
