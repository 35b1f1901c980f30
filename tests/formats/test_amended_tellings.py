"""What later sentences, a family's rules and the lab's own copy add to an ability. Every creature here is invented."""

from dataclasses import replace

import msgspec
import pytest
from formats.test_block_abilities import thing
from formats.test_weighing import GHOUL, HERO, REEVE

from bloodied.core.sheet import Sheet
from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.formats.abilities.families import second_breath
from bloodied.formats.abilities.folds.folding import as_fought
from bloodied.formats.abilities.reading import read_ability
from bloodied.formats.fields import read_fields
from bloodied.formats.statblocks.defences import read_feats

HOWL = "Howl (Su) As a standard action it can howl. All creatures within 30 feet must succeed at a DC 15 Will save or "


@pytest.mark.parametrize(
    ("rest", "phrases"),
    [
        ("be stunned. An affected creature can attempt a new save each round to end the effect.", "until a save"),
        ("be dazed. The save DC is Charisma-based. This effect lasts for 1d4 rounds.", "for 1d4 rounds"),
        ("be dazed for 1 round. Those who succeed are shaken for 1 round instead.", "shaken for 1 round on a save"),
        ("be dazed for 1 round and then shaken for an additional 1d4 rounds.", "shaken for 1d4+1 rounds"),
        ("take a -2 penalty on attack rolls and Will saves for 1 minute.", "attack=-2 Will=-2 for 1 minute"),
    ],
)
def test_a_telling_is_amended(rest, phrases):
    sheet = thing(prose=HOWL + rest)
    (howl,) = sheet.abilities
    assert phrases.lower() in howl.text.lower()
    assert (howl.trigger, howl.left_out, decisive(sheet)) == ("action", "", [])


@pytest.mark.parametrize(
    "rest",
    [
        "be stunned. An affected creature can attempt a new save each day to end the effect.",
        "be stunned and blinded. An affected creature can attempt a new save each round to end the effect.",
        "be dazed. The echo lasts for 1 round.",
    ],
)
def test_a_near_miss_is_still_a_gap(rest):
    assert decisive(thing(prose=HOWL + rest))


def test_a_penalty_that_holds_only_at_times_is_not_run():
    (howl,) = thing(prose=HOWL + "take a -4 penalty on attack rolls against it for 1 minute.").abilities
    assert not howl.trigger


def test_two_rolls_of_one_energy_are_not_added_up():
    first = "Chill (Su) Its bite deals 1d6 points of cold damage. "
    (chill,) = thing(prose=first + HOWL[10:] + "take 4d6 points of cold damage.").abilities
    assert not chill.trigger


def test_a_second_entrapping_leaves_its_victim_helpless():
    (entrap,) = thing(offence="Special Attacks entrap (DC 14, 10 minutes, hardness 5, hp 5)").abilities
    held, caught = entrap.outcomes
    assert (held.to, held.only, caught.to, caught.only) == ("helpless", ("entangled",), "entangled", ())


def test_a_dragons_second_breath_goes_by_its_age_and_its_first():
    first = [read_ability("breath weapon (cone, 8d6 fire, DC 19)")]
    shadows, torrent = (second_breath(name, "Adult Fen Dragon", first) for name in ("shadow breath", "torrent breath"))
    assert [str(each.amount) for each in shadows.outcomes[1:]] == ["6", "1d4"]
    assert (str(torrent.outcomes[0].amount), torrent.outcomes[0].to, torrent.targets) == ("8d6", "weapon", 2)


@pytest.mark.parametrize(
    ("fields", "most"),
    [
        ({"melee": "gore +9 (1d8+4)", "abilities": "powerful charge (not modelled: gore; 6d8+12)"}, 60),
        ({"melee": "lance +9 (1d8+4)", "feats": "spirited charge"}, 36),
    ],
)
def test_the_lab_plays_a_charge_and_says_so(fields, most):
    fought = as_fought(read_fields(REEVE | fields), [HERO])
    (charge,) = fought.abilities
    assert (charge.attack_bonus, charge.outcomes[0].amount.maximum, decisive(fought)) == (11, most, [])
    assert explained(fought)[0].startswith(f"{charge.name} (not applied at the table; the lab plays it as one")


@pytest.mark.parametrize(
    ("gear", "gaps"), [("", 1), ("heavy horse (combat trained)", 1), ("light horse (combat trained)", 0)]
)
def test_a_lancers_mount_is_weighed(gear, gaps):
    fields = {"melee": "lance +14/+9 (1d8+6)", "feats": "mounted combat, spirited charge", "source": gear}
    assert decisive(as_fought(read_fields(REEVE | fields), [HERO])) == ["its mount's attacks"] * gaps


@pytest.mark.parametrize(("foes", "gaps"), [([HERO], 0), ([HERO, GHOUL], 1)])
def test_bane_arrows_last_as_long_as_the_quiver(foes, gaps):
    fields = {"ranged": "longbow +9/+4 (1d8)", "abilities": "combat gear (not modelled: +1 human-bane arrows)"}
    fought = as_fought(replace(read_fields(REEVE | fields), source="+1 human-bane arrows (4)"), foes)
    assert len(decisive(fought, foes)) == gaps
    assert gaps or "attack=+3 damage=+10 for 2 rounds" in fought.abilities[0].text


def test_a_stored_blood_drain_comes_once_a_turn():
    sheet = read_fields(REEVE | {"melee": "bite +5 (1d4 plus grab)", "abilities": "blood drain (1d2 Con)"})
    stored = replace(sheet, abilities=(sheet.abilities[0]._replace(says_once_a_turn=False),))
    assert msgspec.json.decode(msgspec.json.encode(stored), type=Sheet).abilities[0].once_a_turn


def test_a_shortened_feat_is_read_whole():
    assert read_feats("Hover, Imp. Vital Strike") == ("hover", "improved vital strike")
