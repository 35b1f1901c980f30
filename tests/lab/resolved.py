"""Fights with every kind of effect, played action by action through `resolve` under the simulator's tactics."""

from random import Random

from bloodied.combat.actions.action import Action, Target, resolve
from bloodied.combat.actions.care import Wind
from bloodied.combat.actions.effects import Use
from bloodied.combat.actions.harm import Act, MakeAttack, Stand, Strike
from bloodied.combat.actions.turns import EndFight, NextTurn, PassTime, StartFight
from bloodied.combat.creature import abilities, attacking, wounding
from bloodied.combat.creature.delivery import Delivery
from bloodied.combat.creature.kinds import usual_points
from bloodied.combat.scene import Board, Scene
from bloodied.core.abilities import Span
from bloodied.core.chance import Chance, outcomes
from bloodied.core.dice import Dice
from bloodied.lab.scenario import deeds, plans, steps
from bloodied.lab.scenario.combatants import Roster

TACTICS = {"targeting": "focus", "first_aid": "never", "power_attack": False, "buffs": "before"}
# What a hit, a turn or the start of a fight can bring: the words after the damage, and the abilities behind them
THREATS = {
    "poison": ("poison", ["poison (Fort DC 15; frequency 1/round for 4 rounds; effect 1d3 Str; cure 2 saves)"]),
    "venom": ("poison", ["poison (Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Con; cure 1 save)"]),
    "old poison": ("poison", ["poison (Fort DC 14, initial 1d4 Dex, secondary 1d6 Con)"]),
    "paralysis": ("paralysis", ["paralysis (1d3 rounds, DC 14)"]),
    "energy drain": ("energy drain", ["energy drain (1 level, DC 14)"]),
    "drain": ("1d3 Con drain", []),
    "sapping": ("1d4 Str damage", []),
    "bleed": ("bleed 2", []),
    "burn": ("burn", ["burn (1d6, DC 14)"]),
    "rend": ("", ["rend (2 claws, 1d6+3)"]),
    "grab": ("grab", ["constrict (1d4+2)"]),
    "trip": ("trip", []),
    "breath": ("", ["breath weapon (30-ft. cone, 3d6 fire, Reflex DC 14 half, every 1d4 rounds)"]),
    "aura": ("", ["frightful presence (30 ft., DC 15)", "stench (DC 14, 2 rounds)"]),
    "hold": ("", ["hold person (CL 3, DC 16, 2/day)"]),
    "sleep": ("sleep", ["sleep (asleep for 1d4 rounds, Will DC 13 negates)"]),
    "ray": ("", ["scorching ray (CL 3, 2/day)"]),
    "swallow": ("grab", ["swallow whole (1d4+1 plus 1d4 acid, AC 12, 3 hp)"]),
    "images": ("", ["doubles (running, mirror-image images=3)"]),
    "dominate": ("", ["dominate person (CL 9, DC 13, 1/day)"]),
    "stone": ("", ["petrifying gaze (petrified, Fort DC 8 negates)"]),
}
GIFTS = (
    {"special": ["evasion"], "sneak": 2},
    {"abilities": ["mirror image (CL 3, 1/day)", "scorching ray (CL 3, 1/day)"]},
    {"sr": 14, "dr": "3/silver"},
    {"abilities": ["magic missile (CL 5, 2/day)", "burning hands (CL 4, DC 14, 1/day)"]},
    {"abilities": ["haste (CL 2, 1/day)", "false life (CL 3, 1/day)"]},
    {"abilities": ["stoneskin (self, stoneskin dr=4:adamantine points=12 for 10 minutes, 1/day)"]},
    {"abilities": ["rage (self, raging for 2 rounds, 1/day)", "blur (CL 3, 1/day)"]},
    {"special": ["uncanny dodge"], "resist": "fire 5", "fast_healing": 2},
    {"cures": {"1": 2}, "abilities": ["channel positive energy (2d6, DC 13, 2/day)"]},
)


def hero(name, gift, dice):
    scores = {"str": dice.randint(10, 16), "dex": dice.randint(10, 18), "con": dice.randint(10, 14)}
    return {"name": name, "hit_dice": "3d8", "ac": 16, "armor": 3, "melee": "sword +6 (1d8+3/19-20)", **scores, **gift}


def monster(name, threats, dice):
    riders = " and ".join(filter(None, (THREATS[each][0] for each in threats)))
    return {
        "name": name,
        "type": dice.choice(["aberration", "aberration", "undead"]),
        "racial_hit_dice": "4d8",
        "size": "large" if "swallow" in threats else "medium",
        "ac": 14,
        "dex": 14,
        "str": 14,
        "initiative": dice.randint(0, 4),
        "melee": f"2 claws +5 (1d4+1{f' plus {riders}' if riders else ''})",
        "abilities": [text for each in threats for text in THREATS[each][1]],
    }


def generated(seed, threats):
    """What a scenario file would hold: two heroes against two monsters that share those threats."""
    dice = Random(seed)
    fight = {"foes": [monster("Ugh", threats[0::2], dice), monster("Gah", threats[1::2], dice)]}
    fight |= dice.choice([{}, {}, {"surprise": "party"}, {"surprise": "foes"}])
    party = [hero(name, gift, dice) for name, gift in zip(("Ann", "Bo"), dice.sample(GIFTS, 2), strict=True)]
    return {"tactics": TACTICS, "party": party, "fights": fight}


class Thrown(Chance):
    def __init__(self, dice):
        self.dice = dice

    def total(self, dice, purpose):
        return dice.bonus + sum(self.dice.randint(1, sides) for number, sides in dice.terms for _ in range(number))

    def judge(self, sides, verdict, purpose, bonus=0, against=""):
        return verdict(self.dice.randint(1, sides))


class Flurry(Action, frozen=True):
    """A full attack that moves on as each foe drops, which no line of the table's does."""

    attacker: int
    foes: tuple[int, ...]
    swings: tuple

    def happen(self, scene):
        for swing in self.swings:
            if scene[self.attacker].stance.loses_attack:
                scene.put(attacking.forfeit(scene[self.attacker], scene.now))
            elif foe := next((scene[key] for key in self.foes if not scene[key].stance.out), None):
                scene.put(*attacking.swing_at(scene[self.attacker], foe, swing, scene.now))
        scene.put(wounding.act(scene[self.attacker], scene.now))


class Table:
    def __init__(self, scenario, rules):
        roster = Roster(rules, scenario.effects)
        self.scenario, self.rules, self.now, cast = scenario, rules, roster.now, roster.cast(scenario)
        self.cast = dict(enumerate((*cast.party, *cast.foes[0]), 1))
        self.plans = {
            key: plans.plan_of(me, cast.foes[0] if me in cast.party else cast.party, scenario.tactics, self.now)
            for key, me in self.cast.items()
        }
        self.winds = "wind" in rules.system.actions() and not rules.system.wind_takes

    def side(self, side):
        return [each for each in self.scene.everyone() if each.sheet.side == side]

    def standing(self, side):
        return [each for each in self.side(side) if not each.stance.out]

    def do(self, action, first="party"):
        resolve(action, self.scene)
        sides = (first, rival(first))
        self.beaten = self.beaten or next((side for side in sides if not self.standing(side)), None)

    def use(self, me, ability, targets):
        self.do(Use(me.id, ability.name, tuple(Target(each.id) for each in targets)), rival(me.sheet.side))
        if ability.on == "foes" and plans.only_hinders(ability, self.now):
            self.used.add((me.id, ability.name))
        return True

    def ready(self, me, ability):
        return not abilities.unready(me, ability) and (me.id, ability.name) not in self.used

    def harm(self, me, ability):
        def open_to(foe):
            if ability.trigger == "action" and plans.only_disables(ability, self.now) and not able(foe):
                return False
            return any(outcomes(lambda dice: steps.reach(me, foe, Delivery(ability), self.now._replace(chance=dice))))

        foes = list(filter(open_to, self.standing(rival(me.sheet.side)))) if self.ready(me, ability) else []
        return bool(foes) and self.use(me, ability, foes[: ability.targets])

    def heal(self, me):
        def helps(ability, ally, at_once):
            best = steps.at_best(ability, self.cast[ally.id].fresh, self.now)
            return not ally.inert and steps.mends(best, ally.build, ally.health, at_once=at_once)

        allies = self.dice.sample(self.side(me.sheet.side), len(self.side(me.sheet.side)))
        for ally in sorted(
            (each for each in allies if not each.inert and peril(each) >= 0.75), key=peril, reverse=True
        ):
            for ability in self.plans[me.id].heals:
                if self.ready(me, ability) and helps(ability, ally, True):
                    others = [each for each in allies if each is not ally and helps(ability, each, False)]
                    return self.use(me, ability, [ally, *others][: ability.targets])
        return False

    def turn(self, key, hurried):
        if (me := self.scene[key]).stance.turncoat and me.stance.actions:
            friends = tuple(each.id for each in self.standing(me.sheet.side))
            self.do(Flurry(key, friends, tuple(steps.swings_of(me, self.cast[key].routine)[: 1 if hurried else None])))
        if able(me := self.scene[key]) and me.has("prone"):
            self.do(Stand((key,)))
        if not able(me := self.scene[key]) or self.heal(me):
            return
        if self.winds and peril(me) >= 0.5 and steps.mends([deeds.Wind(True)], me.build, me.health, at_once=True):
            self.do(Wind((key,)))
            self.do(Act((key,)))
        elif not any(self.harm(me, each) for each in self.plans[key].powers):
            sneak, foes = self.dice.random() < 0.5, tuple(each.id for each in self.standing(rival(me.sheet.side)))
            swings = steps.swings_of(me, self.cast[key].routine)[: 1 if hurried else None]
            strike = Strike(key, swings[0].attack.name, swings[0].attack.kind, sneak=sneak)
            flurry = Flurry(key, foes, tuple(each._replace(sneak=sneak) for each in swings))
            self.do(flurry if len(swings) > 1 else MakeAttack((strike,), foes[0]), rival(me.sheet.side))

    def begin(self):
        """Buffs and auras come before anyone's turn, so they are used just before the fight starts."""
        counts = {
            each.id: self.dice.randint(1, 20) + each.build.initiative(each.health) for each in self.scene.everyone()
        }
        order = sorted(counts, key=lambda key: (-counts[key], -self.scene[key].sheet.initiative, self.dice.random()))
        for key in order:
            for buff in self.plans[key].beforehand if able(self.scene[key]) else ():
                me, allies = self.scene[key], self.standing(self.scene[key].sheet.side)
                allies.sort(key=lambda each: (-self.cast[each.id].might, self.dice.random()))
                self.use(me, buff, [me] if buff.on == "self" else allies[: buff.targets])
        for key in order:
            for aura in self.plans[key].auras:
                if not self.scene[key].stance.out:
                    self.harm(self.scene[key], aura)
        surprise = self.scenario.fights[0].surprise
        surprised = tuple(each.id for each in self.side(rival(surprise))) if surprise else ()
        self.do(StartFight(tuple((key, -place) for place, key in enumerate(order)), surprised))

    def play(self, seed):
        self.dice, self.beaten, self.used = Random(seed), None, set()
        creatures = {key: me.creature.but(id=key) for key, me in self.cast.items()}
        self.scene = Scene(Board(self.rules, creatures=creatures), Thrown(self.dice))
        self.begin()
        while not self.beaten:
            self.turn(self.scene.state.fight.turn, hurried=not self.scene.state.fight.round)
            if not self.beaten:
                self.do(NextTurn())
        weights = {each: round(usual_points(each.sheet)) for each in self.side("party")}
        spent = sum(weight * (1 if each.stance.out else min(1, peril(each))) for each, weight in weights.items())
        figures = {
            "win": self.beaten == "foes",
            "rounds": max(1, self.scene.state.fight.round),
            "hp_spent": spent / sum(weights.values()),
        }
        if not any(plan.heals for plan in self.plans.values()):
            eaten = [each for each in self.side("party") if any(one.swallows for one in each.status.effects)]
            self.scene.put(*(deeds.dies(each, self.now) for each in eaten if self.standing("foes")))
            self.do(EndFight())
            self.scene.put(*(deeds.leaves_fight(each, self.scene.now) for each in self.side("party")))
            self.scene.state.creatures = {each.id: each for each in self.side("party")}
            resolve(PassTime(Span(Dice((), 1), 86_400), "rest"), self.scene)
            figures["deaths"] = sum(each.inert for each in self.side("party"))
        return figures


def rival(side):
    return "foes" if side == "party" else "party"


def able(creature):
    return bool(creature.stance.actions) and not creature.stance.out and not creature.stance.no_attacks


def peril(creature):
    return steps.peril_of(creature.build, creature.health) / 10_000
