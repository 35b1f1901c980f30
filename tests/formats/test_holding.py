"""Holds, reprisals and harm to weapons, read from descriptions in many wordings. The creatures are made up."""

import pytest

from bloodied.formats.abilities.coverage import decisive, explained
from bloodied.library.reading import read_text

BLOCK = """Snag CR 5
XP 1,600
N Large aberration
Init +1; Senses darkvision 60 ft.; Perception +8
DEFENSE
AC 18, touch 10, flat-footed 17 (+1 Dex, +8 natural, -1 size)
hp 59 (7d8+28)
Fort +6, Ref +3, Will +6
OFFENSE
Speed 30 ft.
Melee {melee}
Special Attacks {listed}
STATISTICS
Str 20, Dex 12, Con 18, Int 3, Wis 12, Cha 8
Base Atk +5; CMB +11 (+15 grapple); CMD 22
SPECIAL ABILITIES
{described}
"""
GRABS, CLAWS = "bite +9 (2d6+5 plus grab), 2 claws +9 (1d6+5)", "bite +9 (2d6+5), 2 claws +9 (1d6+5)"
POISON = "Poison (Ex) Spine-injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1d2 Dex; cure 1 save."


def snag(words, melee=GRABS, listed="trick", more=""):
    described = "\n".join(filter(None, (words and f"Trick (Ex) {words}", more)))
    return read_text(BLOCK.format(melee=melee, listed=listed, described=described)).sheets[0]


def played(sheet):
    return " | ".join(each.text.lower().partition("; not modelled")[0] for each in sheet.abilities if each.trigger)


READ = {
    "A creature that begins its turn grappled by a snag takes 1 negative level.": "with a grab, 1 level",
    "A snag's constrict attack deals an additional 1d6 points of bleed damage.": "with a grab, bleed 1d6",
    "Those who attack it in melee take 1d6 points of piercing damage unless they use reach weapons.": "in melee, 1d6",
    "When a snag takes slashing or piercing damage from a melee attack, its attacker takes 1d8 points of acid damage "
    "(Reflex DC 16 half).": "by slashing or piercing, 1d8 acid, reflex dc 16",
    "Each time a snag is hit with a metal weapon, the weapon takes 3d6 points of damage. A successful DC 17 Reflex "
    "save halves this damage.": "3d6 to a metal weapon, reflex dc 17 half",
    "A creature grappled by a snag is blinded for as long as the grapple lasts.": "with a grab, blinded while held",
    "When a snag grabs a foe, the victim cannot speak or cast spells with verbal components, and must hold its "
    "breath.": "with a grab, no_spells=true while held",
    "Any creature a snag successfully grapples takes 2d6 points of acid damage each round.": "2d6 acid, once a turn",
    "While a snag is grappling a creature, that creature takes 1d4 points of Strength damage at the end of the "
    "snag's turn.": "with a grab, 1d4 strength damage",
    "A creature constricted by a snag must succeed at a DC 17 Fortitude save or be nauseated for 1 round.": (
        "with a grab, nauseated for 1 round, fort dc 17"
    ),
    "Each round a snag maintains a grapple, its victim must succeed at a DC 17 Fortitude save or take 1d4 points of "
    "Constitution damage.": "with a grab, once a turn, 1d4 constitution damage, fort dc 17",
    "If a snag begins its turn grappling a creature, it deals twice its normal bite damage to that creature.": (
        "on one it holds, 4d6+10"
    ),
    "If a snag starts its turn with a grappled foe, it can slam that foe into the ground as a standard action, "
    "dealing 6d6 points of damage.": "on one it holds as an action, 6d6",
    "As a standard action, a snag can sip the mind of a grappled or helpless creature, dealing 1d4 points of Wisdom "
    "drain.": "on one it holds as an action, 1d4 wisdom drain",
    "As a swift action, a snag can gnaw a grappled creature, dealing 1d8+5 points of damage.": "on one it holds, 1d8+5",
    "When a snag succeeds at a combat maneuver check to maintain a grapple, the target takes 3d6 points of damage "
    "and is pinned.": "by a grapple check, 3d6, pinned while held",
    "A snag can make a bite attack (+7 attack, 1d8+2) against a foe it is grappling.": "1 hit +7, 1d8+2",
    "Whenever a creature damages a snag with a piercing or slashing melee weapon, that creature takes 1d6 points of "
    "acid damage.": "when hit in melee, by piercing or slashing, 1d6 acid",
    "Anyone attacking a snag with a metal weapon takes 2d6 points of electricity damage.": "2d6 electricity",
    "Any weapon that strikes a snag takes 4d6 points of acid damage (Reflex DC 17 negates).": (
        "4d6 to a weapon halved, reflex dc 17 negates"
    ),
    "A metal weapon that deals damage to a snag takes 3d6 points of damage unless its wielder succeeds at a DC 17 "
    "Reflex save.": "3d6 to a metal weapon, reflex dc 17 negates",
    "Whenever a weapon strikes a snag, the weapon takes 2d6 points of damage.": "by manufactured, 2d6 to a weapon",
    "A weapon that hits a snag sticks fast unless its wielder succeeds at a DC 16 Reflex save. Pulling a stuck weapon "
    "free takes a DC 18 Strength check.": "stuck-weapon, escape dc 18, reflex dc 16 negates",
    "A weapon used to strike a snag gains the broken condition (Fortitude DC 15 negates). A weapon that is already "
    "broken is destroyed.": "ruins a weapon, fort dc 15 negates",
    "A snag's bite deals an additional 2d6 points of damage against prone creatures.": "2d6 weapon if prone",
    "If a snag begins its turn with a creature grappled, it can stuff that creature into its pouch. This works like "
    "swallow whole. A creature in the pouch takes 2d6 points of cold damage each round.": "swallows, 2d6 cold",
}


@pytest.mark.parametrize("words", READ)
def test_a_hold_or_a_reprisal_is_played_whole(words):
    sheet = snag(words)
    assert READ[words] in played(sheet)
    assert decisive(sheet) == []


@pytest.mark.parametrize(
    "words",
    [
        "A snag does not gain the grappled condition when it grapples with its bite, and can hold two foes at once.",
        "A snag's tentacles can be severed with a sunder attempt. Each tentacle has AC 15 and 10 hit points.",
        "A creature grappled by a snag must hold its breath or risk suffocation.",
        "A snag can move at its full speed while it maintains a grapple, and can release a creature as a free action.",
        "If a creature cuts its way out of a snag, the hole closes and the snag can use swallow whole again.",
        "As a full-round action, a snag can implant eggs in a grappled creature. The eggs hatch after 2d4 days, "
        "dealing 3d6 points of Constitution damage.",
    ],
)
def test_the_ins_and_outs_of_a_hold_decide_nothing(words):
    assert decisive(snag(words)) == []


@pytest.mark.parametrize(
    "words",
    [
        "A creature grappled by a snag cannot hold its breath, and immediately begins to drown.",
        "A creature grappled by a snag is blinded. Attacks that hit the snag deal half their damage to that creature.",
        "If a snag pins a creature, the victim must succeed at a DC 17 Fortitude save or have its head torn off.",
        "If a creature damages a snag with a slashing weapon, its sacs burst, dealing 3d6 points of acid damage to "
        "creatures adjacent to it.",
        "A snag can swallow a grappled creature of any size as a free action.",
        "A snag can grapple up to four creatures at once, and constricts each of them as a free action.",
        "A snag can drag a grappled creature underground, where it is buried alive.",
        "A snag can transfer a grappled creature to its mouth, which then bites it.",
        "A creature that is grappled by a snag and is smaller than it is turned to stone.",
        "A snag can pull a grappled creature into its lair on another world.",
        "As a standard action, a snag can implant eggs in a grappled creature. The eggs hatch in 1d4 rounds, dealing "
        "3d6 points of Constitution damage each minute.",
        "As a free action, a snag can implant a seed in a creature it hits, which is then enslaved by it for 1 day.",
        "A creature that strikes a snag with a melee weapon must succeed at a DC 17 Will save or attack its friends.",
        "Any weapon that strikes a snag takes 2d6 points of damage, and its wielder is stunned for 1 round.",
    ],
)
def test_what_could_decide_a_fight_stays_a_gap(words):
    assert decisive(snag(words))


def test_a_spine_brings_the_poison_only_to_one_who_is_pricked():
    words = "Each time a creature attacks a snag with a melee weapon, it must succeed at a DC 15 Reflex save to avoid "
    words += "being pricked by its spines. A creature that is pricked by these spines takes 1d4 points of piercing "
    sheet = snag(words + "damage and is exposed to the snag's poison.", CLAWS, more=POISON)
    trick = next(each for each in sheet.abilities if each.name == "trick")
    assert (trick.trigger, trick.save, trick.dc, trick.riders) == ("struck", "ref", 15, ("poison",))
    assert decisive(sheet) == []


def test_a_stomach_takes_in_what_another_ability_adds():
    listed = "swallow whole (2d6 acid, AC 14, 6 hp), trick"
    sheet = snag("A creature swallowed by a snag takes 1d4 points of Wisdom damage each round.", listed=listed)
    gullet = next(each for each in sheet.abilities if each.trigger == "swallow")
    assert [(str(each.amount), each.to) for each in gullet.outcomes] == [("2d6", "acid"), ("1d4", "wis")]
    assert decisive(sheet) == []


def test_a_stomach_or_a_trample_brings_what_has_a_save():
    for leader, how in (
        ("swallow whole (2d6 acid, AC 14, 6 hp)", "swallowed by a snag"),
        ("trample (2d6+7, DC 18)", "damaged by a snag's trample"),
    ):
        words = f"A creature {how} must succeed at a DC 17 Fortitude save or be stunned for 1d4 rounds."
        sheet = snag(words, listed=f"{leader}, trick")
        assert len(sheet.abilities[0].riders) == 1
        assert not any("trick" in each.riders for each in sheet.attacks)
        assert decisive(sheet) == []


def test_a_rend_brings_the_bleed_that_it_names():
    sheet = snag("", "2 claws +9 (1d6+5)", "bleed (1d6), rend (2 claws, 1d6+7 plus bleed)")
    assert next(each for each in sheet.abilities if each.name == "rend").riders == ("bleed",)
    assert decisive(sheet) == []


def test_a_leech_with_other_attacks_feeds_by_its_bite():
    sheet = snag("", "bite +9 (1d8+5 plus attach), 2 claws +9 (1d6+5)", "blood drain (1d2 Constitution)")
    assert sheet.attacks[0].riders == ("blood drain",)
    assert decisive(sheet) == []
    assert any("must hit again each round" in each for each in explained(sheet))


def test_engulfing_those_it_tramples_stays_a_gap():
    words = "Engulf (Ex) A snag can engulf any creature that it grapples or tramples. This functions as swallow whole."
    assert decisive(snag("", listed="engulf (4d6 acid, AC 14, hp 6), trample (2d6+7, DC 18)", more=words))


def test_a_web_can_be_torn():
    assert snag("", CLAWS, "web (+6 ranged, DC 17, 7 hp)").abilities[0].escape_dc == 17


def test_a_pin_names_the_labs_guess():
    sheet = snag("If a snag pins a creature, it deals 2d6 points of negative energy damage.")
    assert "on one it holds by a grapple check, 2d6" in played(sheet)
