"""The hit points of the old-school game."""

from bloodied.games import OLD_SCHOOL
from bloodied.systems.assembled import Assembled
from bloodied.systems.parts import Cures, Parts
from bloodied.systems.parts.dying import PlainDeath
from bloodied.systems.parts.hit_points import SubdualPoints
from bloodied.systems.parts.rest import DayOfRest


class OldSchool(Assembled):
    name = "old-school"
    summary = "Plain hit points; dead at 0, and a whole day's rest heals 1d3"
    credit = "The Old-School Essentials System Reference Document, by Gavin Norman of Necrotic Gnome"
    game = OLD_SCHOOL
    also_in = ()
    why_not_elsewhere = "its healing and its subdual damage are that one game's"
    parts = Parts(pools=SubdualPoints, dying=PlainDeath, healing=Cures, rest=DayOfRest)
