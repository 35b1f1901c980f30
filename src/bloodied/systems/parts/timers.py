"""A timer that strikes each hour. A fight's rounds don't count."""

from bloodied.core.clock import HOUR, Activity


def until_hour(timer: int, activity: Activity) -> int | None:
    return None if activity == "fight" else HOUR - timer


def hourly(timer: int, seconds: int, activity: Activity) -> tuple[int, bool]:
    """Move it on, and say whether it struck."""
    if activity != "fight":
        timer += seconds
    return timer % HOUR, timer >= HOUR
