"""A party fight with healing, played line by line on a real campaign. It shares no code with the simulator."""

from random import Random

from bloodied import Campaign, Refused
from bloodied.core.chance import outcomes

PARTY = [
    {"name": "Ann", "hit_dice": "2d10", "con": 12, "ac": 15, "armor": 4, "melee": "longsword +5/+0 (1d8+1/19-20)"},
    {"name": "Bo", "hit_dice": "1d8", "ac": 13, "sneak": 1, "initiative": 3, "melee": "dagger +3 (1d4)"},
    {"name": "Cy", "hit_dice": "2d8", "ac": 14, "heal_skill": 5, "cures": {"1": 2}, "melee": "club +2 (1d6)"},
]
FOE = {"name": "Thug", "racial_hit_dice": "2d8", "con": 8, "ac": 12, "melee": "axe +4 (1d8+2/x3)", "count": 3}


class SlowFight:
    def __init__(self, campaign: Campaign, dice: Random):
        self.campaign, self.dice, self.cures = campaign, dice, 2
        self.system = campaign.snapshot().rules.system

    def side(self, role):
        return [each for each in self.campaign.snapshot().creatures.values() if each.sheet.role == role]

    def standing(self, role):
        return [each for each in self.side(role) if not each.stance.out]

    def now(self, creature):
        return self.campaign.snapshot().creatures[creature.id]

    def tries(self, line):
        try:
            return bool(self.campaign.run(line))
        except Refused:
            return False

    def cure(self, least, at_once):
        def helps(ally):
            build, health = ally.build, ally.health
            try:
                results = outcomes(lambda chance: build.cure(health, 1, 2, chance))
            except Refused:
                return False
            saved = ally.stance.in_danger and any(not build.stance(after).in_danger for after in results)
            return saved or any(
                build.peril(each) < build.peril(health) if at_once else each != health for each in results
            )

        needy = [
            each for each in self.side("character") if not each.health.dead and peril(each) >= least and helps(each)
        ]
        if not self.cures or not needy:
            return False
        self.cures -= 1
        return self.tries(f"@{max(needy, key=peril).id} cure 1 level=2")

    def turn(self, me):
        """Returns the side that it finished off, if any."""
        rival = "monster" if me.sheet.role == "character" else "character"
        winds = not self.system.wind_takes and peril(me) >= 0.5
        if (me.name == "Cy" and self.cure(0.75, at_once=True)) or (winds and self.tries(f"@{me.id} wind")):
            self.tries(f"@{me.id} acts")
            return None
        foe, sneak = self.standing(rival)[0], " sneak" * (self.dice.random() < 0.5)
        # The table has no line that changes target in mid-attack, so the second swing is a line of its own.
        self.campaign.run(f"@{me.id} attacks @{foe.id}{sneak}")
        if me.name == "Ann" and me.stance.actions == 2 and self.standing(rival):
            self.campaign.run(f"@{me.id} attacks @{self.standing(rival)[0].id} -5")
        return None if self.standing(rival) else rival

    def fight(self):
        counts = {
            each.id: self.dice.randint(1, 20) + each.build.initiative(each.health) + self.dice.random()
            for each in self.side("character") + self.side("monster")
        }
        self.campaign.run(
            "fight " + " ".join(f"@{key}={place}" for place, key in enumerate(sorted(counts, key=counts.get)))
        )
        while True:
            state = self.campaign.snapshot()
            me = state.creatures[state.fight.turn]
            beaten = self.turn(me) if me.stance.actions and not me.stance.out else None
            if not beaten and self.standing("character") and self.standing("monster"):
                self.campaign.run("next")
            if beaten or not self.standing("character") or not self.standing("monster"):
                return (beaten == "monster" if beaten else bool(self.standing("character"))), state.fight.round

    def aftermath(self, won):
        self.campaign.run("end")
        self.campaign.run("foes remove" if any(not each.health.dead for each in self.side("monster")) else "show")
        while any(each.stance.in_danger or any(c.passing for c in each.conditions) for each in self.side("character")):
            for helper in (
                self.side("character") if won and any(each.stance.in_danger for each in self.side("character")) else ()
            ):
                if able(self.now(helper)) and not (helper.name == "Cy" and self.cure(1, at_once=True)):
                    self.aid(self.now(helper))
            self.campaign.run("rest 1r")
        while won and able(self.side("character")[2]) and self.cure(0.25, at_once=False):
            pass
        self.campaign.run("rest 2d")

    def aid(self, helper):
        dying = [each for each in self.side("character") if each.stance.in_danger]
        check = self.dice.randint(1, 20) + helper.sheet.heal_skill + helper.stance.check
        if dying and (check >= self.system.first_aid_dc or not self.system.first_aid_dc):
            patient = max(dying, key=peril).id
            assert self.tries(f"@{patient} stabilize") or self.tries(f"@{patient} bind")

    def play(self):
        won, rounds = self.fight()
        self.aftermath(won)
        dead = any(each.health.dead for each in self.side("character"))
        return {"win": won, "any_death": dead, "rounds": rounds, "cures_spent": 2 - self.cures}


def peril(creature):
    return round(creature.build.peril(creature.health), 6)


def able(creature):
    return creature.stance.actions and not creature.stance.out
