"""The numbers that the kernel and Python agree on."""

from typing import Any

NONE: Any = 0  # in a field that holds no record
NOTHING = NO = 1  # a cell is never 0, which means that it is still to be filled
YES = 2

TURNS = 256  # time counts each round as this many turns, one for each place in the order
FAR = 1 << 60  # a time that never comes
UNLIMITED = 1 << 30  # uses
MAX_OUTCOMES = 64  # of one ability
BINS = 41  # of a histogram
MAX_NAMES = 62  # of conditions, which have a bit each
WOUND_DC_BIAS, FORTITUDE_BIAS = 64, 512  # added to those figures, since a key is above 0

POISON, DISEASE = 1, 2  # bits
WHEN_HELD, WHEN_SWALLOWED = 1, 2  # bits
# Bits for what is taken up: parts of a turn, and then the keeping up of a spell with concentration or without
BONUS, SPELL, REACTION, SNEAKED, FOCUS, KEPT_UP = (1 << bit for bit in range(6))
UPKEEP = FOCUS | KEPT_UP
HIGHER, LOWER = 1, 2  # of two dice
MISS, HIT, CRITICAL = range(3)
GRIP, SWALLOW = 1, 2
RIDES, POISONS_WOUND, TRIPS, GRABS, WITH_GRAB, SWALLOWS, RENDS, WITHERS, SPURS, FOLLOWS = range(10)  # sorts of rider
AT_FOES, AT_ALLIES, AT_ANYONE, AT_ATTACKER = range(4)  # whom a creature's swings go to
NEITHER, THE_PARTY, THE_FOES, GOT_AWAY = range(4)  # who is beaten; or the party has left
ONCE, EACH_ROUND, BY_SIDE = range(3)  # how initiative is rolled
WON, LOST, DRAWN, FLED = range(4)
DIES, NEVER_FIT = -1, -2  # in place of the minutes of rest that a creature needs

# What a replay is told
SAW_FIGHT, SAW_ROUND, SAW_OUTCOME, SAW_GAP, SAW_ILLNESS, SAW_SWING, SAW_POWER, SAW_AID, SAW_DRAW, SAW_EVENT = range(10)
SAW_MORALE, SAW_NOTE = 10, 11
RETREATS, CHASES, IS_LEFT, CUTS, CUTS_OUT, STRUGGLES, TURNS_UNDEAD, APPEARS, VANISHES, LANDS, WAITS = range(11)  # notes
LOSES_FOCUS, RESISTS, PARRIES, TAKES_SHORT_REST, STRAINS, LETS_GO, SPLITS = range(11, 18)
