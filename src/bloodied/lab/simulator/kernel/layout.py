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

# A deed: something that happens to one creature, with the dice of whoever does it already rolled. TO says which halves
# feel it. A hit may be a HEAD deed and then plain POINTS, and FEEDS is a deed for one who drains.
TO, HEAD, POINTS, FEEDS, CURES = range(5)
DEED = 5
BODY_TOO, STATUS_TOO, BODY_IF_BRACED, STATUS_IF_MARKED, HURTS, PAST_OUTER = (1 << bit for bit in range(6))
NOT_BODY_ALONE = STATUS_TOO | BODY_IF_BRACED | STATUS_IF_MARKED
POISON, DISEASE = 1, 2

# The deeds and questions that every fight has
FIXED = EMPTY_ROW + 4
BEGIN, TURN, STATUS_TURN, ACTED, ROUND, END, FORFEIT, STAND, WAKE, RELEASE, DIE = range(FIXED, FIXED + 11 * DEED, DEED)
GRIP, LET_GO, FAINT, AID, STANCH, SPIT_OUT, WIND, WIND_AT_REST = range(DIE + DEED, DIE + 9 * DEED, DEED)
AID_CHECK, AID_HELPS, REST_HELPS = range(WIND_AT_REST + DEED, WIND_AT_REST + 4 * DEED, DEED)
# Set once a scratch has been seen to change the look of a creature that stays up. It only steers the kernel's branches.
FICKLE = REST_HELPS + DEED
FIRST_FREE = FICKLE + 1

# A body: a build and a health. Its ladder lists the bodies that 0, 1, 2 ... points of plain damage lead to.
# Where the rules ignore scratches, it goes on past the outer pool with the tables of hits that spill over.
LOOK, LADDER, LAST_RUNG, PERIL, RESERVE = range(1, 6)
BARE_FLAGS, BARE_FIGHTER, BARE_COVER, BARE_SEEN = range(6, 10)  # from its pose when it has no status
TURN_CELL, ROUND_CELL = 10, 11  # copies from its row
# Where the rules ignore scratches: the body with its outer pool whole, and what that pool has lost and has left.
# They share that body's cells for deeds that go PAST_OUTER, and the emptied one's for hits that spill over.
WHOLE_BODY, SCRATCHES, UNSCRATCHED = range(12, 15)
WOUND_DC_BIAS = 64
# A status: effects without their times, and harm to scores but Con. Its grit is what it does to saves and checks.
GRIT = 1
# A change of status, followed by a list of timers: rounds, and the deed that ends one
NEW_STATUS, KILLS, NEW_TIMERS = range(3)
# A pose: what a body's look and a status come to together. ALERTED is the pose once it is no longer flat-footed.
FLAGS, POSE_FIGHTER, POSE_COVER, POSE_STATUS, TICKS, STRUGGLES, ALERTED, SEEN_LOW, SEEN_HIGH = range(9)
POSE_SIZE = 9
# A fighter: all that an attack or a save knows of a creature. Its row is by the move made against it, but for swings.
SWINGS, SWINGS_END, SNEAKS, COUP, INITIATIVE, FORTITUDE = range(1, 7)
SWING_RIDERS, SWING_CAUSE = range(2)
SWING = 3  # odd, so that neighbours fall in different slots of a row
# A cover: as much of a fighter as a swing at it can tell. Its row is by swing.
# Most swings have few results, and go from the dice to one in a single step, by a short table. Each of its slots is a
# threshold and two 16-bit results. Any but a little plain damage is 0 there, and is given in full after the slots.
# A cover has the short tables of its commonest swings at hand: a swing and its table, placed by the swing's offset.
SHORT = 32
SHORT_POINTS = 64  # a ladder has this many cells to spare, so that they need no test
AT_HAND, HANDS = 1, 32
# A landing: a blow or an ability that has reached a creature. Its row is by outcome and shared roll.
DAMAGE, GRADE, OUTCOMES, SHARED, COURSE, LIMITS = range(1, 7)
MISS, HIT, CRITICAL = range(3)
MAX_OUTCOMES = 64
# A rider, whose moves are for a hit and a critical, and then for each when no damage got through
SORT, RIDER_CAUSE, RIDER_LIMIT, HITS, MOVES = range(5)
RIDER = MOVES + 4
RIDES, POISONS_WOUND, TRIPS, GRABS, WITH_GRAB, SWALLOWS, RENDS = range(7)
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

# Flags of a pose. ON_ says that such a deed can change it.
OUT, DEAD, UNABLE, HELPLESS, DANGER, POISONED, PRONE, LOSES_ATTACK = (1 << bit for bit in range(8))
ON_TURN, ON_STATUS_TURN, ON_ACTED, ON_ROUND, ON_END = (1 << bit for bit in range(8, 13))
INERT = 1 << 13  # dead, or turned to stone
TIMED = 1 << 14  # its health has a timer that is about to run out
HURTING = 1 << 15  # it takes damage each turn
BLEEDING = 1 << 16  # and healing would stop that
WAKES = 1 << 17  # damage ends one of its effects
MARKED = 1 << 18  # it has a status
BRACED = 1 << 19  # it has an effect that its body feels, such as temporary HP
GRITTY = 1 << 20  # its status bears on its saves and checks
HELD = 1 << 21  # in a grip
WINDED = 1 << 22  # it wants a second wind
SEVERAL = 1 << 23  # its attack isn't just one swing
SWALLOWED = 1 << 24
GRIPPING = 1 << 25  # it holds another
SLIPPING = 1 << 26  # it is unconscious, which ends one of its effects
# A creature's own flags. A plan has them shifted down, to fit its cell.
OWN_SHIFT = 27
CHOOSES = 1 << 27  # it may do something other than attack
OPENS = 1 << 28  # it has buffs or auras as the fight starts
PICKY = 1 << 29  # it doesn't simply go for the first foe standing
IN_FRONT, MELEE, TEAMWORK, AFFLICTED, TRACED = (1 << bit for bit in range(30, 35))
HURRIED = 1 << 35  # in a surprise round
# Its turn is more than one plain swing
FUSSY = SEVERAL | PRONE | LOSES_ATTACK | WINDED | ON_ACTED | CHOOSES | PICKY | HURRIED
BUSY = FUSSY | OUT | UNABLE | ON_TURN | ON_STATUS_TURN | AFFLICTED
WEIGHTY = OUT | INERT | DANGER | HURTING | HELPLESS | HELD | POISONED | ON_ROUND | SLIPPING  # a change needs more done

# A fight, followed by a plan for each creature in it, party first
SIZE, FIRST, SURPRISE, GAP, SICK_GAP, GAP_ROUNDS, RESTFUL, NEW_DAY = range(8)
PLANS = 8
NEITHER, THE_PARTY, THE_FOES = range(3)
# A plan: one creature's part in one fight. START lists fields of its record, each with a value.
START, OWN_FLAGS, CAUSES_FROM, FULL_USES, WEIGHT, MIGHT = range(6)
BEFOREHAND, AURAS, BUFFS, HEALS_NOW, HEALS_LATER, REMEDIES, ANTIDOTES, POWERS = range(6, 14)
PLAN = 14

# `work`, one for each batch: the scenario's settings, these figures, some lists, and a record for each creature
ASK, PARTY, FIGHTS, FIGHT_LIST, ROUND_LIMIT, RECOVERY, AFTER_DEFEAT, SICK_DAY, TRACING, KILLER_TALLY = range(10)
TARGETING, FRONT_LINE, FINISH, FIRST_AID, HEAL_AT, HEAL_BETWEEN_AT, SNEAK, CURE_ROUNDS = range(10, 18)
FRONT, FOCUS, RANDOM, WEAKEST = range(4)
NEVER, AFTER, DURING = range(3)
SETTINGS = 18
SEED, RUN, LAST_RUN, DICE, ATTACKS, HEALS_USED, POWERS_USED, RESERVE_SPENT, SPENT = range(18, 27)
HEROES, FOES, LAST = range(27, 30)  # where each side's creatures begin, and where they end
TIME, SURPRISED, ANY_FLAGS, GRIPS = range(30, 34)
ALARM = 34  # the TIME from which there is something to see to between turns
BEATEN = 35  # THE_PARTY or THE_FOES, whichever is first all out
RENDED, RENDING = 36, 37  # the hits towards a rend, and the turn and the foe that they are for
PATTERN, HAS_PATTERN = 38, 39  # a copy of the first fight's creatures as they line up, if that takes no dice
STANDING, FRONTING, FIRST_STANDING = 40, 42, 44  # for each side: how many, and who
TOLD = 46  # four figures, for a replay
LEADER = 50  # who has a round's first turn
FIGHT_ROUNDS = 51
SIDE_ROOM = 128
ORDER = FIGHT_ROUNDS + 32
KEYS = ORDER + 2 * SIDE_ROOM + 1
STANDING_LIST = KEYS + 2 * SIDE_ROOM
FRONT_LIST = STANDING_LIST + 2 * SIDE_ROOM + 1
PICKS = FRONT_LIST + 2 * SIDE_ROOM + 1
CREATURES = PICKS + SIDE_ROOM

# TIME counts the places in the order of every round
PLACES = 2 * SIDE_ROOM
HOUR_ROUNDS, DAY_ROUNDS = 600, 14_400
FAR = 1 << 60

# A creature. NOW is its pose's flags with its OWN, and EVER all that it has had.
BODY, OWN, NOW, FIGHTER, COVER, SEEN, STATUS, POSE, MY_PLAN, SIDE, EVER, BLAME, HURT_BLAME, HARM = range(14)
HOLDERS, SWALLOWER = 14, 15  # a bit for each creature that has it in a grip; and the one that it is inside
SLOTS, TIMERS, COURSES = range(16, 19)  # how many of each it has
CREATURE_HEAD = 19
MAX_SLOTS, MAX_TIMERS, MAX_COURSES = 48, 32, 30
USES, READY = range(2)
DUE, ENDING = range(2)
STAGE, COURSE_DUE, COURSE_BLAME = range(3)
NEXT, PLACE = CREATURE_HEAD, CREATURE_HEAD + 1  # in the order of turns, which the dead drop out of
SLOT_LIST = PLACE + 1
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
SAW_FIGHT, SAW_ROUND, SAW_OUTCOME, SAW_GAP, SAW_ILLNESS = range(1, 6)
SAW_SWING, SAW_POWER, SAW_AID, SAW_DRAW, SAW_DEED = range(6, 11)
