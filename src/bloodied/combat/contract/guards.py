"""What a target's defences take off a blow. They are listed before its dice are rolled, and serve any total."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bloodied.combat.contract.blows import Blow, Hit
from bloodied.combat.contract.build import Build
from bloodied.combat.contract.damage import EDGES, Totals, Ward, best_reduction, figures_of, wards_of
from bloodied.combat.contract.game import Game
from bloodied.combat.contract.stirs import STOPPED, absorbs, stirred_by
from bloodied.core.abilities import Ability
from bloodied.core.chance import Chance
from bloodied.core.frozen import Frozen
from bloodied.core.sheet import SIZES, Reduction, Sheet


class Reducer(Frozen, frozen=True):
    """What one defence does to some points."""

    why: str = ""
    percent: int = 100  # that is left
    less: int = 0
    ward: Ward | None = None  # which stops up to `less`, or all if that is 0, and is worn down by it
    by_chance: bool = False  # it counts only half the time, by one roll for the whole blow


class Reducers(NamedTuple):
    """For one energy of a blow."""

    energy: str
    cuts: tuple[Reducer, ...]
    sears: bool  # it stops the target's regeneration
    stirs: tuple[Ability, ...] = ()


class Guard(Frozen, frozen=True):
    """All that a target has against a blow. Targets that are alike in this take the same from it."""

    blow: Blow
    cuts: tuple[Reducers, ...]
    least: int  # that it deals, before the cuts
    feeble_is_nonlethal: bool
    ignores_nonlethal: bool
    healed_by_negative: bool

    def let_through(self, totals: Totals, chance: Chance) -> Hit:
        """What is left of the blow when its dice come to these totals."""
        blow, rolled, nonlethal = self.blow, dict(totals), self.blow.nonlethal
        if rolled[blow.energy] < self.least and not blow.typed:
            rolled[blow.energy] = self.least
            nonlethal = nonlethal or (self.feeble_is_nonlethal and len(rolled) == 1)
            chance.explain("a hit deals at least {}", self.least)
        if blow.times > 1:
            chance.explain("the damage is multiplied by {}", blow.times)
        if nonlethal and self.ignores_nonlethal:
            chance.explain("immune to nonlethal damage:")
            return Hit(0)
        heals = rolled.pop("negative", 0) * blow.times if self.healed_by_negative else 0
        working, amount, searing, kinds = _Reducing(chance), 0, 0, set[str]()
        necrotic = 0 if len(rolled) > 1 and "necrotic" in rolled else None
        stirred: tuple[tuple[Ability, int], ...] = ()
        for energy, cuts, sears, stirs in self.cuts:
            if energy not in rolled:
                continue
            points = working.cut(dealt := rolled[energy] * blow.times, energy, cuts)
            if stirs:
                stirred += tuple((each, dealt) for each in stirs)
            if points:
                amount, searing = amount + points, searing + points * sears
                kinds |= {energy} if energy else blow.tags & EDGES
                necrotic = points if energy == "necrotic" and necrotic is not None else necrotic
        if len(rolled) > 1:
            chance.explain("{} in all:", amount)
        return Hit(
            amount,
            wounding=(blow.wounding // 2 if blow.half else blow.wounding) + (blow.rider if amount else 0),
            nonlethal=nonlethal,
            critical=blow.critical or blow.doubled,
            trauma=blow.source in ("weapon", "fall") and not blow.energy,
            searing=searing,
            coup=blow.coup,
            kinds=frozenset(kinds | (blow.tags & {"wounds"})),
            dice=blow.dice if "negative" in kinds else 0,
            heals=heals,
            stopped=tuple(working.stopped.items()),
            at_zero=blow.at_zero,
            melee=blow.melee,
            missile=blow.missile,
            failed_save=blow.failed_save,
            doubled=blow.doubled,
            necrotic=necrotic,
            stirs=stirred,
        )


class _Reducing:
    """One blow's points as they are cut, with the working."""

    def __init__(self, chance: Chance) -> None:
        self.chance, self.stopped = chance, dict[str, int]()
        self.passes_through: bool | None = None

    def cut(self, rolled: int, energy: str, cuts: Iterable[Reducer]) -> int:
        points, working = rolled, ""
        for cut in cuts:
            if cut.by_chance and self.passes_through is None:
                self.passes_through = self.chance.percent(50, "roll to pass through the incorporeal")
            if cut.ward and (points or cut.less):
                stopped = self._spend(cut.ward, min(points, cut.less or points))
                points, working = points - stopped, f"{working} − {stopped} {cut.ward.effect}"
            elif cut.less:
                points, working = max(0, points - cut.less), f"{working} − {cut.less} {cut.why}"
            elif cut.why and (self.passes_through or not cut.by_chance):
                points, working = points * cut.percent // 100, f"{working}, {cut.why}"
        if working:
            self.chance.explain("{}{} = {}:", f"{rolled} {energy}".strip(), working, points)
        else:
            self.chance.explain("{} {} damage:" if energy else "{}{} damage:", points, energy)
        return points

    def _spend(self, ward: Ward, points: int) -> int:
        if ward.points:
            points, name = min(points, ward.points), f"{ward.effect}:{ward.against}"
            self.stopped[name] = self.stopped.get(name, 0) + points
        return points


def guard_against(blow: Blow, energies: Iterable[str], target: Build[Any], game: Game) -> Guard:
    sheet, stoppers = target.sheet, target.sheet.regeneration_stopped_by

    def cuts(energy: str) -> Reducers:
        sears = energy in stoppers or (not energy and any(Reduction(0, way).bypassed_by(blow.tags) for way in stoppers))
        stirs = stirred_by(blow, energy, sheet) if sheet.abilities else ()
        if spared := next((each for each in stirs if STOPPED in blow.tags or absorbs(each)), None):
            return Reducers(energy, (Reducer(f"stopped by its {spared.name}", 0),), sears, stirs)
        return Reducers(energy, tuple(_cuts(blow, energy, target, game)), sears, stirs)

    return Guard(
        blow._replace(coup=False) if blow.coup and sheet.lifeless else blow,
        tuple(map(cuts, dict.fromkeys(energies))),
        least=int(game.feeble_hit != "nothing"),
        feeble_is_nonlethal=game.feeble_hit == "1 nonlethal",
        ignores_nonlethal=sheet.lifeless or "nonlethal damage" in sheet.immune,
        healed_by_negative=sheet.healed_by_negative,
    )


def _cuts(blow: Blow, energy: str, target: Build[Any], game: Game) -> Iterator[Reducer]:
    if blow.half:
        yield Reducer("halved", 50)
    share, reason = game.share_taken(target.sheet, blow, energy)
    if reason:
        yield Reducer(reason, share)
    if (own := game.shares_taken(target.sheet, figures_of(target.imposed), blow, energy)) is not None:
        yield from _absorbers(blow, energy, target) if all(share for share, _ in own) else ()
        yield from (Reducer(why, share) for share, why in own)
    elif why := _immunity(blow, energy, target.sheet):
        yield Reducer(why, 0)
    else:
        yield from _scales(blow, energy, target.sheet, game)
        yield from _absorbers(blow, energy, target)


def _is_weapon(blow: Blow, energy: str) -> bool:
    return blow.source == "weapon" and not energy


def _is_ghostly(blow: Blow, sheet: Sheet) -> bool:
    return sheet.has("incorporeal") and blow.source != "ongoing" and blow.tags.isdisjoint(("force", "ghost touch"))


def _immunity(blow: Blow, energy: str, sheet: Sheet) -> str:
    if not sheet.harmed_by(energy):
        return f"which harms only {'undead' if energy == 'positive' else 'the living'}"
    if energy in sheet.immune:
        return "immune"
    if blow.source == "fall" and sheet.has("incorporeal"):
        return "the incorporeal don't fall"
    if not energy and blow.source != "spell" and "magic" not in blow.tags and _is_ghostly(blow, sheet):
        return "incorporeal, and it isn't magic"
    if not _is_weapon(blow, energy):
        return ""
    if "weapon damage" in sheet.immune or (sheet.has("swarm") and SIZES.index(sheet.size) < SIZES.index("tiny")):
        return "immune to weapon damage"
    edges = blow.tags & EDGES
    return f"immune to {' and '.join(sorted(edges))}" if edges and edges <= set(sheet.immune) else ""


def _scales(blow: Blow, energy: str, sheet: Sheet, game: Game) -> Iterator[Reducer]:
    edges, whole = blow.tags & EDGES, ("force", "positive", "negative") if game.incorporeal_by_chance else ("force",)
    if energy not in whole and _is_ghostly(blow, sheet):
        halved = Reducer("halved for the incorporeal", 50)
        yield Reducer("which passes through", 0, by_chance=True) if game.incorporeal_by_chance else halved
    if sheet.has("swarm"):
        if blow.area:
            yield Reducer("+50% to a swarm from an area", 150)
        elif sheet.size == "tiny" and _is_weapon(blow, energy) and edges and "bludgeoning" not in edges:
            yield Reducer("halved for a Tiny swarm", 50)
    kinds = edges if _is_weapon(blow, energy) else {energy}
    if not kinds.isdisjoint(sheet.vulnerable):
        yield Reducer(f"+{game.vulnerability_percent - 100}% vulnerable", game.vulnerability_percent)
    if kinds and kinds <= {kind for kind, amount in sheet.resist if not amount}:
        yield Reducer("halved by resistance", 50)


def _absorbers(blow: Blow, energy: str, target: Build[Any]) -> Iterator[Reducer]:
    """Immunity from an effect comes first. Then the best resistance or DR applies, and only that."""

    def worth(ward: Ward) -> int:
        if ward.stat == "dr" and not energy:
            amount = best_reduction([Reduction(ward.amount, ward.against)], blow)
        else:
            amount = ward.amount if ward.stat == "resist" and ward.against == energy else 0
        return min(amount, ward.points or amount)

    wards = tuple(wards_of(target.imposed))
    yield from (Reducer(ward=ward) for ward in wards if ward.stat == "immune" and ward.against == energy)
    named = target.game.energy_words  # a sheet may have another game's name for it
    resists = {named.get(kind, kind): points for kind, points in target.sheet.resist}
    own = resists.get(named.get(energy, energy), 0) if energy else best_reduction(target.dr, blow)
    if (best := max(wards, key=worth, default=None)) and worth(best) > own:
        yield Reducer(less=worth(best), ward=best)
    elif own:
        yield Reducer("resistance" if energy else "DR", less=own)
