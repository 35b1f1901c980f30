"""A batch of days, and their statistics."""

from typing import Any

from bloodied.lab.simulator.kernel import layout as at
from bloodied.lab.simulator.kernel.aftermath import after_fight, party_flags, recover
from bloodied.lab.simulator.kernel.cells import mix, tell
from bloodied.lab.simulator.kernel.compiling import Numbers, cached, inlined, outermost, pointer, rarely
from bloodied.lab.simulator.kernel.creature import side_of
from bloodied.lab.simulator.kernel.fight import fight_it_out

TURNS_A_CALL = 2_000_000  # then it returns, so that Ctrl-C is heard


@inlined
def add_mean(tally: Numbers, place: int, value: int) -> None:
    tally[place] += value
    tally[place + 1] += value * value


@inlined
def add_names(tally: Numbers, place: int, names: int) -> None:
    tally[place + (names & 255)] += 1
    while rarely(names > 255):
        place, names = place + 256, names >> 8
        tally[place + (names & 255)] += 1


@inlined
def tally_fights(work: Numbers, tally: Numbers, fights: int, outcome: int) -> None:
    day_rounds = 0
    for stage in range(fights):
        place, rounds = at.BY_FIGHT + stage * at.FIGHT_TALLY, work[at.FIGHT_ROUNDS + stage]
        tally[place + at.REACHED] += 1
        tally[place + at.WON] += (stage + 1 < fights) | (outcome == at.WON_FIGHT)
        add_mean(tally, place + at.FIGHT_ROUNDS_MEAN, rounds)
        tally[at.ROUND_BINS + min(rounds, at.BINS - 1)] += 1
        day_rounds += rounds
    add_mean(tally, at.ROUNDS_MEAN, day_rounds)
    add_mean(tally, at.HEALS_MEAN, work[at.HEALS_USED])
    add_mean(tally, at.POWERS_MEAN, work[at.POWERS_USED])
    add_mean(tally, at.RESERVE_MEAN, work[at.RESERVE_SPENT])
    add_mean(tally, at.SPENT_MEAN, work[at.SPENT])
    tally[at.ALL_ATTACKS] += work[at.ATTACKS]
    tally[at.WINS + outcome] += 1


@inlined
def tally_fates(work: Numbers, tally: Numbers, outcome: int, minutes: int) -> None:
    place, deaths, run = at.BY_FIGHT + work[at.FIGHTS] * at.FIGHT_TALLY, 0, work[at.RUN]
    for who in side_of(work, 0):
        died, ever = work[who + at.NOW] & at.INERT != 0, work[who + at.EVER]
        tally[place + at.DROPPED] += died | (ever & at.OUT != 0)
        tally[place + at.DIED] += died
        tally[place + at.WAS_POISONED] += ever & at.POISONED != 0
        add_names(tally, at.SEEN_BYTES, work[who + at.SEEN])
        add_names(tally, at.HARM_BYTES, work[who + at.HARM] * (1 - died))
        # Beside each count is the last run that it counted, so that one which kills two counts once.
        killer = work[at.KILLER_TALLY] + 2 * work[who + at.BLAME] * died
        tally[killer] += died & (tally[killer + 1] != run)
        tally[killer + 1] += died * (run - tally[killer + 1])
        place, deaths = place + at.CHARACTER_TALLY, deaths + died
    tally[at.ANY_DEATH] += deaths > 0
    tally[at.DEATH_OR_DEFEAT] += (deaths > 0) | (outcome == at.LOST_FIGHT)
    add_mean(tally, at.DEATHS_MEAN, deaths)
    if not tally[at.FIRST_DEATH] and deaths:
        tally[at.FIRST_DEATH] = run
    if outcome == at.WON_FIGHT and minutes == at.NEVER_FIT:
        tally[at.NEVER_FIT_RUNS] += 1
    elif outcome == at.WON_FIGHT and work[at.RECOVERY]:
        tally[at.FIT_RUNS] += 1
        add_mean(tally, at.MINUTES_MEAN, minutes)
        tally[at.DAY_BINS + min((minutes + 1439) // 1440, at.BINS - 1)] += 1


@outermost
def play_day(cells: Numbers, work: Numbers, tally: Numbers) -> int:
    """Returns about how many turns it took. Nothing is tallied until the end, so a day can be begun again."""
    work[at.DICE] = mix(mix(work[at.SEED]) ^ mix(work[at.RUN]))
    work[at.ATTACKS], work[at.HEALS_USED], work[at.POWERS_USED], work[at.RESERVE_SPENT] = 0, 0, 0, 0
    stage = streak = turns = 0
    outcome = at.WON_FIGHT
    while outcome == at.WON_FIGHT and stage < work[at.FIGHTS]:
        fight = cells[work[at.FIGHT_LIST] + stage]
        rounds = fight_it_out(cells, work, fight, stage == 0)
        beaten = work[at.BEATEN]
        outcome = at.LOST_FIGHT if beaten == at.THE_PARTY else at.WON_FIGHT if beaten else at.DRAWN_FIGHT
        tell(work, at.SAW_OUTCOME, 0, outcome, rounds, 0)
        after_fight(cells, work, fight, outcome)
        streak += (streak == stage) & (outcome == at.WON_FIGHT) & (not party_flags(work) & at.OUT)
        work[at.FIGHT_ROUNDS + stage], stage = rounds, stage + 1
        turns += (rounds + 1) * cells[fight + at.SIZE]
    question = work[at.RECOVERY if outcome == at.WON_FIGHT or work[at.TRACING] else at.AFTER_DEFEAT]
    minutes = recover(cells, work, question) if question else 0
    tally_fights(work, tally, stage, outcome)
    tally_fates(work, tally, outcome, minutes)
    add_mean(tally, at.STREAK_MEAN, streak)
    return int(turns + work[at.ATTACKS])


def _play_batch(cells: Any, work: Any, tally: Any) -> bool:
    """Play from work's RUN towards its LAST_RUN. Returns False if Python could not fill a cell."""
    turns = 0
    while turns < TURNS_A_CALL and work[at.RUN] <= work[at.LAST_RUN]:
        day = play_day(pointer(cells), pointer(work), pointer(tally))
        if not day:
            return False
        turns, work[at.RUN] = turns + day, work[at.RUN] + 1
    return True


play_batch = cached(_play_batch, nogil=True)
