"""A batch of days, and their statistics."""

from bloodied.lab.simulator import codes
from bloodied.lab.simulator.arena import Items, KernelStopped
from bloodied.lab.simulator.codes import BINS, FLED, LOST, WON
from bloodied.lab.simulator.kernel.aftermath import after_fight, recover
from bloodied.lab.simulator.kernel.compiling import cached, compiled, inlined, outermost
from bloodied.lab.simulator.kernel.dice import append, mix, tell
from bloodied.lab.simulator.kernel.fight import fight
from bloodied.lab.simulator.state import Run
from bloodied.lab.tactics.retreat import LONG_FIGHT

TURNS_A_CALL = 2_000_000  # then it returns, so that Ctrl-C is heard


@inlined
def add_to_mean(mean: Items[int], value: int) -> None:
    mean[0] += value
    mean[1] += value * value


@inlined
def count_names(counts: Items[int], names: int) -> None:
    bit = 0
    while names >> bit:
        counts[bit] += names >> bit & 1
        bit += 1


@compiled
def tally_fights(run: Run, outcome: int, streak: int) -> None:
    tally, day_rounds, longest = run.tally, 0, 0
    for number in range(len(run.rounds)):
        rounds = run.rounds[number]
        tally.fights_reached[number] += 1
        tally.fights_won[number] += number + 1 < len(run.rounds) or outcome == WON
        tally.fight_rounds[number] += rounds
        tally.fight_squares[number] += rounds * rounds
        tally.by_rounds[min(rounds, BINS - 1)] += 1
        day_rounds, longest = day_rounds + rounds, max(longest, rounds)
    add_to_mean(tally.mean_rounds, day_rounds)
    add_to_mean(tally.mean_streak, streak)
    add_to_mean(tally.mean_cures, run.cures_used)
    add_to_mean(tally.mean_spells, run.spells_used)
    add_to_mean(tally.mean_reserve, run.reserve_spent)
    add_to_mean(tally.mean_spent, run.share_spent)
    add_to_mean(tally.mean_charges, run.charges_used)
    tally.ran_long += longest > LONG_FIGHT
    tally.lost_unhurt += outcome == LOST and run.unhurt != 0
    tally.all_attacks += run.attacks
    tally.outcomes[outcome] += 1


@compiled
def tally_fates(run: Run, outcome: int, minutes: int) -> None:
    tally, party = run.tally, run.party.members
    deaths = followers = outright = 0
    for number in range(len(party)):
        who = party[number]
        who.died |= who.conditions.inert
        tally.drops[number] += who.died | who.dropped
        tally.deaths[number] += who.died
        tally.poisonings[number] += who.was_poisoned
        if who.playbook.follower:
            followers += who.died
            continue
        count_names(tally.by_seen, who.seen)
        count_names(tally.by_lasting, 0 if who.died else who.lasting)
        if who.died:
            deaths, outright, other = deaths + 1, outright + who.outright, 0
            while party[other].playbook.follower or not (party[other].died and party[other].blame == who.blame):
                other += 1
            tally.killers[who.blame] += other == number  # a cause that kills two in one run counts once
    tally.any_death += deaths > 0
    tally.death_or_defeat += deaths > 0 or outcome in (LOST, FLED)
    tally.outright_death += outright > 0
    tally.wound_death += deaths > outright
    add_to_mean(tally.mean_followers, followers)
    add_to_mean(tally.mean_deaths, deaths)
    if not tally.first_death and deaths:
        tally.first_death = run.number
    if outcome == WON and minutes == codes.NEVER_FIT:
        tally.never_fit += 1
    elif outcome == WON and run.setup.recovery:
        tally.fit += 1
        add_to_mean(tally.mean_minutes, minutes)
        tally.by_days[min((minutes + 1439) // 1440, BINS - 1)] += 1


@outermost
def play_day(run: Run) -> int:
    """Returns about how many turns it took. Nothing is tallied until the end, so a day can be begun again."""
    run.dice = mix(mix(run.seed) ^ mix(run.number))
    run.attacks = run.cures_used = run.spells_used = run.charges_used = run.reserve_spent = run.rounds.length = 0
    outcome, streak, turns = WON, 0, 0
    while outcome == WON and len(run.rounds) < len(run.setup.battles):
        battle = run.setup.battles[len(run.rounds)]
        rounds = fight(run, battle)
        outcome = LOST if run.beaten == codes.THE_PARTY else WON if run.beaten else codes.DRAWN
        outcome = FLED if run.beaten == codes.GOT_AWAY else outcome
        tell(run, codes.SAW_OUTCOME, 0, outcome, rounds, 0)
        after_fight(run, battle, outcome)
        streak += streak == len(run.rounds) and outcome == WON and len(run.party.standing) == len(run.party.members)
        append(run.rounds, rounds)
        turns += (rounds + 1) * len(run.tokens)
    question = run.setup.recovery if outcome == WON or run.tracing else run.setup.survival
    minutes = recover(run, question) if question else 0
    tally_fights(run, outcome, streak)
    tally_fates(run, outcome, minutes)
    return turns + run.attacks


def _play_batch(run: Run) -> None:
    """Play from the run's number towards its last."""
    turns = 0
    while turns < TURNS_A_CALL and run.number <= run.last_number:
        more = play_day(run)
        if not more:
            raise KernelStopped
        turns, run.number = turns + more, run.number + 1


play_batch = cached(_play_batch)
