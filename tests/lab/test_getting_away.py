from random import Random

from lab.agreement import Lucky
from lab.scenes import SCENES

from bloodied.lab.tactics.sitting import Sitting


class Watched(Sitting):
    def end(self, party):
        self.count = self.scene.state.fight.count
        return super().end(party)


def test_no_turn_starts_after_the_round_in_which_the_party_gets_away():
    """Or the acid would come once more for one who is engulfed."""
    table, counts = Watched(SCENES["an engulfing"](), None), []
    for seed in range(40):
        table.day(Lucky(Random(seed)), Random(seed))
        counts += [table.count] * table.fled
    assert len(counts) > 5
    assert set(counts) == {None}
