"""The two patterns of rest that several systems share: by the night and day, and once in so many hours."""

from bloodied.combat.contract import nights
from bloodied.combat.contract.options import figure
from bloodied.core.chance import Chance
from bloodied.core.clock import DAY, HOUR, Activity, span_words
from bloodied.core.dice import dice
from bloodied.systems.parts.health import Health, fields
from bloodied.systems.parts.part import Part
from bloodied.systems.parts.timers import Timer


class Nightly(Part):
    """A night's rest heals once a campaign day, and a whole day's rest heals more."""

    keeps = fields(rested=0, slept=False)
    for_a_day = ("healed_today",)
    heals_last = True  # after a roll to wake that falls in the same instant

    night_hours: int = figure(8, "Hours of unbroken rest in a night", 1, 23)

    def needs_sleep(self, health: Health) -> bool:
        return self.lost(health) > 0

    def sleep_heals(self, health: Health, rest: nights.Rest, chance: Chance) -> Health:
        raise NotImplementedError

    def on_break(self, health: Health, chance: Chance) -> Health:
        return nights.wake(health)

    def waits(self, health: Health, activity: Activity) -> int | None:
        sleeping = self.resting(health, activity) and self.needs_sleep(health)
        return nights.until_morning(health, self.night_hours * HOUR) if sleeping else None

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        if not self.resting(health, activity) or not self.needs_sleep(health):
            return nights.wake(health)
        health, rest = nights.sleep(health, seconds, self.night_hours * HOUR)
        return self.sleep_heals(health, rest, chance) if rest else health

    def on_settle(self, health: Health) -> Health:
        return nights.wake(health) if health.rested and not self.needs_sleep(health) else health

    def why_no_healing(self, health: Health) -> str:
        if not self.resting(health, "rest") or not self.needs_sleep(health):
            return super().why_no_healing(health)
        return nights.why_no_night(health, self.night_hours * HOUR)


class Nights(Nightly):
    summary = "A night's rest heals 1 point a level, and a whole day's rest 2"

    night_heals: int = figure(1, "HP per level for a night's rest")
    day_heals: int = figure(2, "HP per level, in all, for 24 hours' rest")

    def needs_sleep(self, health: Health) -> bool:
        return bool(self.night_heals or self.day_heals) and super().needs_sleep(health)

    def sleep_heals(self, health: Health, rest: nights.Rest, chance: Chance) -> Health:
        points = nights.earned(rest, self.night_heals, self.day_heals) * self.level
        return self.mend(health, points, nights.rest_words(rest), chance) if points else health


class DayOfRest(Part):
    summary = "Each whole day of unbroken rest heals a roll of the game's dice"

    def day_length(self, health: Health) -> int:
        return DAY if self.lost(health) else 0

    def day_mends(self, health: Health, chance: Chance) -> Health:
        points = chance.total(dice(1, 3), "a day's healing")
        return self.mend(health, points, "a whole day's rest", chance)

    timers = (Timer("day_timer", day_length, day_mends, needs_rest=True, earns="a day's healing"),)


class SpacedRest(Part):
    """An unbroken rest that counts only if it ends long enough after the last. Parts answer it with `on_slept`."""

    keeps = fields(rest_timer=0, until_rest_counts=0)
    rest_length, rests_apart = 6 * HOUR, DAY

    def on_break(self, health: Health, chance: Chance) -> Health:
        return health._replace(rest_timer=0) if health.rest_timer else health

    def waits(self, health: Health, activity: Activity) -> int | None:
        if not self.resting(health, activity):
            return None
        wait: int = max(self.rest_length - health.rest_timer, health.until_rest_counts, 1)
        return wait

    def on_time(self, health: Health, seconds: int, activity: Activity, chance: Chance) -> Health:
        rested = min(self.rest_length, health.rest_timer + seconds) if self.resting(health, activity) else 0
        wait = max(0, health.until_rest_counts - seconds)
        if wait or rested < self.rest_length:
            return health._replace(rest_timer=rested, until_rest_counts=wait)
        return self.slept(health._replace(rest_timer=0, until_rest_counts=self.rests_apart), chance)

    def why_not_slept(self, health: Health, name: str) -> str:
        if health.until_rest_counts > self.rest_length - health.rest_timer:
            apart, wait = span_words(self.rests_apart), span_words(health.until_rest_counts)
            return f"{name} must end at least {apart} after the last, which is {wait} from now"
        length, so_far = span_words(self.rest_length), span_words(health.rest_timer)
        return f"{name} is {length} unbroken, and this one has lasted {so_far}"
