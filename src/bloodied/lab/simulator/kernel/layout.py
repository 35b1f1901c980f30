"""Where everything lies in the kernel's arrays. Python writes `cells`; the kernel only reads them.

A cell is 0 until it is filled. Then it holds a result above 0, USELESS, or minus the offset of a distribution:
its size, then a threshold and two results for each slot of an alias table.
"""

USELESS = -1

# The start of `cells`
PARTY, FIGHTS, FIGHT_LIST, ROUND_LIMIT, RECOVERS = range(5)
TARGETING, FINISH, FIRST_AID, HEAL_AT, HEAL_BETWEEN_AT, WIND_AT, SNEAK = range(5, 12)
HEADER = 12
FOCUS, RANDOM, WEAKEST = range(3)
NEVER, AFTER, DURING = range(3)

# A fight, followed by the offset of a plan for each creature in it, party first
SIZE, FIRST, GAP, RESTFUL, NEW_DAY = range(5)
PLANS = 5
BY_INITIATIVE, PARTY_FIRST, FOES_FIRST = range(3)

# A plan: one creature's part in one fight. Each list is its length and then its items.
START, CHOOSES, SWINGS, SNEAKS, SPELLS, CURES, SLOTS = range(7)
PLAN = 7
SPELL_SLOT, SPELL_TARGETS, SPELL_TOTALS = range(3)
CURE_SLOT, CURE_NOW, CURE_LATER = range(3)
ITEM = 3  # the length of a spell or a cure in its list

# States and stances each start with a row that grows: a state's by hit, a stance's by the move made against it.
ROW, WIDTH = range(2)
STANCE_RECORD = 2
AID_MOVE, COUP_MOVE = range(2)  # after a state's MOVES; its swings follow
MISS = 1  # the column for no harm, and the result of failed first aid

# A state: one kind of creature at one health. Its events are cells, and gaps and cures add more.
FLAGS, STANCE, MOVES, PERIL, RESERVE, INITIATIVE = range(2, 8)
BEGIN, TURN, ACTED, ROUND, END, FORFEIT, AID, WIND, WIND_AT_REST, RECOVER = range(8, 18)
EVENTS = 18
OUT, DEAD, DANGER, ABLE, FULL, LOSES_ATTACK, TIMED, POISONED = (1 << bit for bit in range(8))
# Set until the event is known to change nothing
ON_BEGIN, ON_TURN, ON_ACTED, ON_ROUND, ON_END = (1 << bit for bit in range(8, 13))
DIES, NEVER_FIT, FIT_NOW = range(1, 4)  # results of RECOVER; each minute more adds 1

# `work`, one for each thread: these figures, the turn order, and then a record for each creature
DICE, LACK_RECORD, LACK_COLUMN, ATTACKS, CURES_CAST, RESERVE_SPENT, ANY_FLAGS, FOES, LAST, TRACE, TRACE_ROOM = range(11)
HALT = 11  # 1 once the party is down and 2 once the foes are, whichever is first; also set by a lacking cell
STANDING, FRONT = 12, 14  # each for both sides
# A run that has lacked a cell keeps a bookmark at each round, so that a long fight isn't replayed for every cell.
BOOKMARK, THIS_ROUND = 16, 17
NO_BOOKMARK, WANTS_BOOKMARK, HAS_BOOKMARK = range(3)
ORDER = 18
KEYS = ORDER + 256
CREATURES = KEYS + 256
STATE, NOW, EVER, MY_PLAN, SIDE = range(5)  # NOW and EVER are flags
CASTS = 5
CREATURE = 25
WORK = CREATURES + 256 * CREATURE

# A run between two fights, in `saved`: these, then the party's records
STAGE, DAY_ROUNDS, DAY_CURES, DAY_RESERVE, STREAK, SAVED_BOOKMARK = range(6)
SAVED = 6

# `tally`. A mean is a sum and then a sum of squares.
WINS, WIPES, DRAWS, ANY_DEATH, ALL_ATTACKS, FIRST_DEATH, FIT_RUNS, NEVER_FIT_RUNS = range(8)
ROUNDS_MEAN, CURES_MEAN, RESERVE_MEAN, MINUTES_MEAN, DEATHS_MEAN, STREAK_MEAN = range(8, 20, 2)
BINS = 41
DEATH_OR_DEFEAT = 20
ROUND_BINS = 21
DAY_BINS = ROUND_BINS + BINS
BY_FIGHT = DAY_BINS + BINS
REACHED, WON, FIGHT_ROUNDS_MEAN = range(3)
FIGHT_TALLY = 4
DROPPED, DIED, WAS_POISONED = range(3)
CHARACTER_TALLY = 3
WON_FIGHT, LOST_FIGHT, DRAWN_FIGHT = range(3)

# A traced step: what it was, who, to whom, the column, and the result
SAW_FIGHT, SAW_ROUND, SAW_OUTCOME, SAW_EVENT, SAW_STRIKE, SAW_SPELL, SAW_AID = range(7)
TRACED = 5
