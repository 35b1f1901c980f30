"""Where everything lies in the kernel's arrays. Python writes `cells`; the kernel only reads them.

`cells` holds records, each known by its offset. Most start with a row: a small hash table from a key to a cell.
A cell is a result above 0, or minus the offset of an alias table: its size, then a threshold and two results a slot.
A list is its length and then its items.
"""

# Numbers below RECORDS are no offsets. As a deed, such a number is plain damage, and 1 more than its points.
RECORDS = 4096
NOTHING = NO = 1
YES = 2
ROW = 0
EMPTY_ROW = RECORDS  # a row is its mask, its count, and then a key and a cell for each slot

# A deed: something that happens to one creature, with the dice of whoever does it already rolled
TO, HEAD, POINTS, FEEDS, CURES = range(5)
DEED = 5
BODY_TOO, STATUS_TOO, BODY_IF_BRACED, HURTS = (1 << bit for bit in range(4))
POISON, DISEASE = 1, 2

# The deeds and questions that every fight has
FIXED = EMPTY_ROW + 4
BEGIN, TURN, STATUS_TURN, ACTED, ROUND, END, FORFEIT, STAND, WAKE, RELEASE, DIE = range(FIXED, FIXED + 11 * DEED, DEED)
AID, WIND, WIND_AT_REST, AID_CHECK, AID_HELPS, WIND_HELPS, REST_HELPS = range(DIE + DEED, DIE + 8 * DEED, DEED)
FIRST_FREE = REST_HELPS + DEED

# A body: a build and a health. Its ladder lists the bodies that 0, 1, 2 ... points of plain damage lead to.
LOOK, LADDER, LAST_RUNG, PERIL, RESERVE = range(1, 6)
BODY_RECORD = 6
WOUND_DC_BIAS = 64
# A status: effects without their times, and harm to scores but Con. Its grit is what it does to saves and checks.
GRIT = 1
# A change of status, followed by a list of timers: rounds, and the deed that ends one
NEW_STATUS, KILLS, NEW_TIMERS = range(3)
# A pose: what a body's look and a status come to together
FLAGS, POSE_FIGHTER, TICKS, SEEN_LOW, SEEN_HIGH = range(5)
# A fighter: all that an attack or a save knows of a creature. Its row is by the move made against it.
SWINGS, SWINGS_END, SNEAKS, COUP, INITIATIVE, FORTITUDE = range(1, 7)
SWING_RIDERS, SWING_CAUSE = range(2)
SWING = 3  # odd, so that neighbours fall in different slots of a row
# A landing: a blow or an ability that has reached a creature. Its row is by outcome and shared roll.
DAMAGE, GRADE, OUTCOMES, SHARED, COURSE = range(1, 6)
MISS, HIT, CRITICAL = range(3)
MAX_OUTCOMES = 64
# A rider, whose moves are for a hit and a critical, and then for each when no damage got through
SORT, RIDER_CAUSE, RIDER_LIMIT, HITS, MOVES = range(5)
RIDER = MOVES + 4
RIDES, POISONS_WOUND, TRIPS, GRABS, WITH_GRAB, RENDS = range(6)
# A power: an ability that a creature can choose
SLOT, TRAITS, TARGETS, ROLLS, RECHARGE, LIMIT, HELPS_NOW, HELPS_LATER, POWER_CURES, POWER_CAUSE = range(10)
POWER = 11
LIMITED, HEALING, ONCE, DISABLES, SELF, BUFF, RESTORES, CARE, HOSTILE = (1 << bit for bit in range(9))
# A course: a poison or a disease, as far as it has run. A bout is what one of its saves comes to.
FAMILY, COURSE_SORT, SEPARATE = range(1, 4)
NEXT_COURSE, WAIT, BOUT_MOVE, POISONS = range(4)
SAME_DUE = -1
FORTITUDE_BIAS = 512
# An outlook: what rest makes of half a creature
MINUTES, HARM_LOW, HARM_HIGH = range(3)
DIES, NEVER_FIT = -1, -2

# Flags, of a pose and then of a creature in a fight
OUT, DEAD, INERT, UNABLE, HELPLESS, DANGER, TIMED, POISONED = (1 << bit for bit in range(8))
ON_TURN, ON_STATUS_TURN, ON_ACTED, ON_ROUND, ON_END, HURTING, WAKES, PRONE = (1 << bit for bit in range(8, 16))
LOSES_ATTACK, BRACED, MARKED, FULL, HELD, BLEEDING = (1 << bit for bit in range(16, 22))
PRESENT, CHOOSES, AFFLICTED, IN_FRONT, MELEE, TEAMWORK, TRACED, OPENS = (1 << bit for bit in range(22, 30))
DELICATE = WAKES | TRACED
BUSY = OUT | UNABLE | ON_TURN | ON_STATUS_TURN | PRONE | LOSES_ATTACK | CHOOSES | AFFLICTED

# A fight, followed by a plan for each creature in it, party first
SIZE, FIRST, SURPRISE, GAP, SICK_GAP, GAP_ROUNDS, RESTFUL, NEW_DAY = range(8)
PLANS = 8
NEITHER, THE_PARTY, THE_FOES = range(3)
# A plan: one creature's part in one fight. START lists fields of its record, each with a value.
START, OWN_FLAGS, CAUSES_FROM, FULL_USES, WEIGHT, MIGHT = range(6)
BEFOREHAND, AURAS, BUFFS, HEALS_NOW, HEALS_LATER, REMEDIES, ANTIDOTES, POWERS = range(6, 14)
PLAN = 14

# `work`, one for each batch: the scenario's settings, these figures, some lists, and a record for each creature
ASK, PARTY, FIGHTS, FIGHT_LIST, ROUND_LIMIT, RECOVERY, SICK_DAY, TRACING = range(8)
TARGETING, FRONT_LINE, FINISH, FIRST_AID, HEAL_AT, HEAL_BETWEEN_AT, WIND_AT, SNEAK, CURE_ROUNDS = range(8, 17)
FRONT, FOCUS, RANDOM, WEAKEST = range(4)
NEVER, AFTER, DURING = range(3)
SEED, RUN, LAST_RUN, DICE, TIME, ALARM, ATTACKS, HEALS_USED, POWERS_USED, RESERVE_SPENT = range(17, 27)
FOES, LAST, ANY_FLAGS, GRIPS, RENDED, THIS_ROUND, SURPRISED, SPENT, KILLER_TALLY = range(27, 36)
BEATEN = 36  # THE_PARTY or THE_FOES, whichever is first all out
PATTERN = 37  # where the first fight's creatures are kept as they line up, once it is known to take no dice
HAS_PATTERN = 38
STANDING, FRONTING = 39, 41  # how many, for each side
TOLD = 43  # four figures, for a replay
FIGHT_ROUNDS = 48
SIDE_ROOM = 128
ORDER = FIGHT_ROUNDS + 32
KEYS = ORDER + 2 * SIDE_ROOM
STANDING_LIST = KEYS + 2 * SIDE_ROOM
FRONT_LIST = STANDING_LIST + 2 * SIDE_ROOM + 1
PICKS = FRONT_LIST + 2 * SIDE_ROOM + 1
CREATURES = PICKS + SIDE_ROOM

# TIME counts the places in the order of every round
PLACES = 2 * SIDE_ROOM
HOUR_ROUNDS, DAY_ROUNDS = 600, 14_400
FAR = 1 << 60

# A creature. NOW is its pose's flags with its OWN, and EVER all that it has had.
BODY, MY_LOOK, FIGHTER, NOW, STATUS, POSE, MY_PLAN, SIDE, OWN, EVER, SEEN, BLAME, HURT_BLAME, HOLDER, HARM = range(15)
SLOTS, TIMERS, COURSES = range(15, 18)  # how many of each it has
CREATURE_HEAD = 18
MAX_SLOTS, MAX_TIMERS, MAX_COURSES = 48, 32, 30
USES, READY = range(2)
DUE, ENDING = range(2)
STAGE, COURSE_DUE, COURSE_BLAME = range(3)
SLOT_LIST = CREATURE_HEAD
TIMER_LIST = SLOT_LIST + 2 * MAX_SLOTS
COURSE_LIST = TIMER_LIST + 2 * MAX_TIMERS
CREATURE = COURSE_LIST + 3 * MAX_COURSES
UNLIMITED = 1 << 30

# `tally`. A mean is a sum and then a sum of squares. A set of names is counted a byte at a time.
WINS, WIPES, DRAWS, ANY_DEATH, DEATH_OR_DEFEAT, ALL_ATTACKS, FIRST_DEATH, FIT_RUNS, NEVER_FIT_RUNS = range(9)
ROUNDS_MEAN, HEALS_MEAN, POWERS_MEAN, RESERVE_MEAN, MINUTES_MEAN, DEATHS_MEAN, STREAK_MEAN, SPENT_MEAN = range(9, 25, 2)
BINS = 41
ROUND_BINS = 25
DAY_BINS = ROUND_BINS + BINS
MAX_NAMES = 62
SEEN_BYTES = DAY_BINS + BINS
HARM_BYTES = SEEN_BYTES + 8 * 256
BY_FIGHT = HARM_BYTES + 8 * 256
REACHED, WON, FIGHT_ROUNDS_MEAN = range(3)
FIGHT_TALLY = 4
DROPPED, DIED, WAS_POISONED = range(3)
CHARACTER_TALLY = 3
WON_FIGHT, LOST_FIGHT, DRAWN_FIGHT = range(3)
WHOLE = 10_000  # peril on dropping, and the whole of any share

# What a replay is told
SAW_FIGHT, SAW_ROUND, SAW_OUTCOME, SAW_DRAW, SAW_DEED, SAW_SWING, SAW_POWER, SAW_AID, SAW_GAP, SAW_ILLNESS = range(
    1, 11
)
