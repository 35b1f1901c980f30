"""The user's settings, made into each creature's lists of tactics."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from bloodied.combat.creature.abilities import CUES
from bloodied.combat.creature.kinds import usual_points
from bloodied.core.abilities import Ability
from bloodied.core.errors import Refused
from bloodied.core.sheet import Sheet
from bloodied.lab.scenario.combatants import Combatant
from bloodied.lab.scenario.purposes import attack_only_disables
from bloodied.lab.scenario.tactics import Tactics
from bloodied.lab.tactics import callings, escapes, poise
from bloodied.lab.tactics.repertoire import Buff, buffs_of, repertoire_of, wards_of
from bloodied.lab.tactics.rows import DROPPING, PERCENT, Do, Pick, Plan, Tactic, When, Whom, when_used
from bloodied.lab.tactics.sizing import Opening, Sizing, tenths, threat
from bloodied.systems import System

FEEBLE = 1 / 50  # of a foe's points in a round
PICKS = {"focus": Pick.FIRST, "random": Pick.RANDOM, "weakest": Pick.WEAKEST}


def plan_of(
    me: Combatant, allies: Sequence[Combatant], foes: Sequence[Combatant], tactics: Tactics, opening: Opening
) -> Plan:
    if me.fresh.sheet.side == "party" and not tactics.consumables:
        me = me._replace(abilities=_thrifty(me, foes))
    if own := [each for each in me.abilities if _comes_by_itself(each)]:
        me = me._replace(abilities=tuple(each for each in me.abilities if each not in own))
    sizing, sheet, now = Sizing(me, allies, foes), me.fresh.sheet, me.scales.now
    in_party, heal_at = sheet.side == "party", PERCENT * tactics.heal_at
    winds = tactics.second_wind and "wind" in cast(System[Any], now.system).actions() and not now.system.wind_takes
    has = repertoire_of(me)
    heals, thrifty, remedies, antidotes = (
        each if tactics.healing else () for each in (has.heals, has.thrifty_heals, has.remedies, has.antidotes)
    )
    if tactics.resist_breath and "resist-energy" not in now.game.catalogue:
        raise Refused(f"resist_breath casts resist energy, which the game {now.game.name} doesn't have.")
    wards = wards_of(sheet, foes) if tactics.resist_breath and in_party else ()

    flies = not opening.duel and poise.can_soar(me)
    shoots = flies and poise.keeps_to_the_air(sizing)
    apart = shoots or opening.distance == "far" or (not opening.duel and any(map(poise.can_soar, foes)))
    missile = tenths(sizing.dealt(me.fresh, me.missile)) if apart else 0
    attack = missile if shoots else tenths(sizing.attack)
    thwarted = apart or not all(threat(me, foe) for foe, _ in sizing.targets)

    early, late = _buffs(sizing, tactics, attack)
    call, call_worth = callings.best_call(sizing) if tactics.spells and me.calls else (None, 0)
    calls = [Tactic(Do.SUMMON, (call.ability,), worth=call_worth)] if call else []
    choices = [*late, *calls, *(_powers(sizing, attack) if tactics.spells else ())]
    choices.sort(key=lambda each: -each.worth)
    turn = [each for each in choices if each.worth > attack]
    idle = _instead(choices, attack, missile) if thwarted else []
    if thwarted and not (missile or opening.duel):
        idle += _usable(Tactic(Do.HELP, heals, peril=PERCENT * tactics.heal_between_at))
    best = max([attack, *(each.worth for each in turn)]) / 10
    ways_out = {} if opening.duel else dict(escapes.ways_out(sizing, best))
    guards, looks = poise.looking(sizing, tactics, duel=opening.duel)
    stances = poise.stances(sizing, may_shoot=apart) if tactics.feats else ()
    auras = has.auras
    gazes, halos = tuple(filter(poise.is_gaze, auras)), tuple(filter(poise.is_halo, auras))
    numbs = attack_only_disables(sheet, me.routine, now)
    feeble = heals and not opening.duel and _does_next_to_nothing(sizing)
    unseen = opening.surprise == sheet.side  # so that nobody has looked away yet
    return Plan(
        turn=_usable(
            *escapes.on_the_held(sizing, attack),
            None if opening.duel or escapes.keeps_hold(me) else Tactic(Do.LET_GO),
            Tactic(Do.BREAK_OUT) if ways_out else None,
            Tactic(Do.HELP, heals, peril=heal_at),
            Tactic(Do.HELP, remedies, whom=Whom.UNABLE),
            Tactic(Do.FIRST_AID) if in_party and tactics.first_aid == "during" else None,
            Tactic(Do.SECOND_WIND, peril=PERCENT * tactics.wind_at) if winds else None,
            Tactic(Do.FINISH) if tactics.finishes and not (in_party or numbs) else None,
            Tactic(Do.ESCAPE) if not opening.duel and escapes.is_worth_slipping(sizing, best) else None,
            *turn,
            Tactic(Do.HELP, heals, peril=PERCENT * tactics.heal_between_at) if feeble else None,
        ),
        tending=_usable(
            Tactic(Do.HELP, heals, When.WORSENING, peril=heal_at),
            Tactic(Do.HELP, heals, peril=DROPPING),
            Tactic(Do.HELP, antidotes, whom=Whom.ILL),
            Tactic(Do.HELP, heals, whom=Whom.BLEEDING, at_once=False),
            Tactic(Do.FIRST_AID) if tactics.first_aid != "never" else None,
        ),
        afterwards=_usable(
            Tactic(Do.HELP, remedies, at_once=False),
            Tactic(Do.HELP, thrifty, peril=PERCENT * tactics.heal_between_at, at_once=False),
        ),
        beforehand=tuple(Tactic(Do.HELP, (each,)) for each in (*wards, *early, *stances, *guards)),
        free=(*map(_when_cued, own), *(Tactic(Do.HARM, (each,)) for each in auras if poise.comes_again(each))),
        idle=tuple(idle),
        auras=tuple(
            each
            for each in auras
            if each not in halos and not poise.comes_again(each) and (unseen or each not in gazes)
        ),
        gazes=gazes,
        halos=halos,
        stands_near=poise.nearness(me, tactics, duel=opening.duel) * me.melee,
        looks=looks,
        spares=numbs and not opening.duel,
        throes=has.throes,
        pick=_pick(sheet, tactics),
        front_line=tactics.front_line if tactics.targeting == "front" and me.melee else 0,
        closes=opening.distance != "melee" and me.melee and now.game.moving_spoils_full_attack and not _pounces(sheet),
        soars=shoots or (flies and any(each.do == Do.HARM for each in turn)),
        shoots=shoots,
        missile_worth=missile,
        chases=sheet.pace > min(foe.fresh.sheet.pace for foe in foes),
        nerve=poise.nerve(sizing) if tactics.spurs_morale and not opening.duel else None,
        ways_out=ways_out,
        call=call if any(each.do == Do.SUMMON for each in (*turn, *idle)) else None,
    )


def _comes_by_itself(ability: Ability) -> bool:
    """A free action that waits for a wound, or that it renews on itself as its turns start."""
    return ability.trigger == "aura" and bool(ability.cue or (ability.on == "self" and ability.once_a_turn))


def _when_cued(ability: Ability) -> Tactic:
    do = Do.HARM if ability.on == "foes" else Do.HELP
    return Tactic(do, (ability,), When.CUED, peril=round(DROPPING * CUES.get(ability.cue, 0)), at_once=False)


def _does_next_to_nothing(sizing: Sizing) -> bool:
    """Of its attack. Where turns are elaborate, a healer has a cantrip to fall back on."""
    commonest = sizing.targets[0][0].fresh.sheet
    return not sizing.now.game.has_advantage and sizing.attack < FEEBLE * usual_points(commonest)


def _instead(choices: Sequence[Tactic], attack: int, missile: int) -> list[Tactic]:
    """What beats a missile. One that is only for some turns has had its roll already, if it beats the attack too."""
    untried = (each for each in choices if each.when != When.SOMETIMES or each.worth <= attack)
    return [each._replace(crowd=1) for each in untried if each.worth > missile]


def _thrifty(me: Combatant, foes: Sequence[Combatant]) -> tuple[Ability, ...]:
    """A thrifty party keeps what it would have to buy again, but throws its flasks where weapons won't do."""

    def calls_for_flasks(foe: Combatant) -> bool:
        return foe.fresh.sheet.has("swarm") or bool(foe.fresh.sheet.regeneration) or not threat(me, foe)

    def spent(throws: bool) -> tuple[Ability, ...]:
        return tuple(each for each in me.abilities if not each.is_consumable and (throws or not each.is_flask))

    throws = any(map(calls_for_flasks, foes))
    return me.scales.once((_thrifty, me.abilities, throws), lambda: spent(throws))


def _pounces(sheet: Sheet) -> bool:
    return sheet.has("pounce") or any(each.name == "pounce" for each in sheet.abilities)


def _pick(sheet: Sheet, tactics: Tactics) -> Pick:
    if sheet.side == "foes" and tactics.foes_play != "fair":
        return Pick.WEAKEST if tactics.foes_play == "ruthless" else Pick.STRONGEST
    return PICKS.get(tactics.targeting, Pick.WEAKEST if sheet.role == "character" else Pick.RANDOM)


def _powers(sizing: Sizing, attack: int) -> Iterator[Tactic]:
    """One for an area is kept for as long as there are foes enough to make it better than an attack."""
    yield from callings.turning(sizing)
    for ability, each, caught in sizing.powers():
        crowd = 1 + int(attack / 10 / each) if each and ability.targets > 1 else 1
        crowd = min(crowd, max(1, int(caught)))
        row = _when_cued(ability) if ability.cue else Tactic(Do.HARM, (ability,), when_used(ability))
        yield row._replace(crowd=crowd, worth=tenths(each * caught))


def _buffs(sizing: Sizing, tactics: Tactics, attack: int) -> tuple[Sequence[Ability], list[Tactic]]:
    """Those to cast before the fight, and those to weigh against all else on its first turn."""
    buffs = buffs_of(sizing.me, sizing.foes)
    if tactics.buffs != "fight":
        ready = (each.ability for each in buffs if not each.ability.cue)
        return [each for each in ready if each.trigger == "aura" or tactics.buffs == "before"], []
    late = (each for each in buffs if each.may_be_worth_a_turn and not each.early)

    def row(buff: Buff) -> Tactic:
        """One for the whole side is no use to the last one standing."""
        worth = tenths(sizing.buff(buff.ability, ward=bool(buff.wards_off)))
        reached = 1 if buff.ability.on == "self" else min(buff.ability.targets, len(sizing.allies))
        crowd = min(reached, max(2, 1 + attack * reached // max(1, worth)))
        if buff.ability.cue:
            return _when_cued(buff.ability)._replace(worth=worth)
        return Tactic(Do.HELP, (buff.ability,), When.FIRST_ROUND, crowd=crowd, worth=worth)

    return [each.ability for each in buffs if each.early], list(map(row, late))


def _usable(*tactics: Tactic | None) -> tuple[Tactic, ...]:
    return tuple(each for each in tactics if each and (each.abilities or each.do not in (Do.HELP, Do.HARM)))
