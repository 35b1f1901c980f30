"""Checks on whole campaigns, played from the scripts."""

import tempfile
from pathlib import Path
from random import Random

from bloodied.core.clock import DAY, HOUR, PASTIMES
from bloodied.lab.studies.conformance.scripts import script
from bloodied.lab.studies.conformance.trial import Examination, accepts, require
from bloodied.table.campaign import Campaign


def _everything(campaign: Campaign) -> object:
    state = campaign.snapshot()
    return state.clock, state.fight, state.creatures


def a_refused_line_changes_nothing(trial: Examination) -> None:
    for campaign, line in trial.plays():
        before = _everything(campaign), campaign.position
        # No die gives 0, so the first form is refused only after the line has done its work.
        for form in (f"{line} roll=0", line):
            if not accepts(campaign, form):
                same = (_everything(campaign), campaign.position) == before
                require(same, "{!r} is refused, but changes the table", form)


def undo_restores_exactly(trial: Examination) -> None:
    for campaign, line in trial.plays():
        before, position = _everything(campaign), campaign.position
        if accepts(campaign, line) and campaign.position != position:
            after = _everything(campaign)
            campaign.run("undo")
            require(_everything(campaign) == before, "undoing {!r} leaves a different table", line)
            campaign.run("redo")
            require(_everything(campaign) == after, "redoing {!r} leaves a different table", line)


def a_span_in_pieces_equals_the_whole(trial: Examination) -> None:
    for seed in trial.scripts:
        dice = Random(seed)
        with trial.table(seed) as whole, trial.table(seed) as pieces:
            for number, line in enumerate(script(seed, trial.rules.game)):
                accepts(whole, line)
                accepts(pieces, line)
                if number % 4 or whole.snapshot().fight:
                    continue
                activity = dice.choice(("rest", *PASTIMES))
                spans = [dice.randint(1, most) for most in (20, dice.choice((90, 9 * HOUR, 2 * DAY)), 600)]
                whole.run(f"{activity} {sum(spans)}s")
                for seconds in spans:
                    pieces.run(f"{activity} {seconds}s")
                same = _everything(whole) == _everything(pieces)
                require(same, "{} for {} seconds differs from their sum", activity, spans)


def reloading_changes_nothing(trial: Examination) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for seed in trial.scripts[:2]:
            path = Path(folder, f"{seed}.db")
            trial.table(seed, path).close()
            with trial.table(seed) as kept:
                for line in script(seed, trial.rules.game):
                    with Campaign(path, trial.rules) as reloaded:
                        same = accepts(kept, line) == accepts(reloaded, line)
                        same = same and _everything(kept) == _everything(reloaded)
                        require(same, "after a reload, {!r} goes differently", line)
