"""The defences that Pathfinder's Bestiaries give to a whole subtype, for a block that leaves them unprinted."""

from typing import NamedTuple


class Kin(NamedTuple):
    """Each as a block's own line would have it."""

    immune: str = ""
    resist: str = ""
    others: str = ""


_LORDLY = "ability damage, ability drain, charm, compulsion, death effects, energy drain, petrification"
KIN = {
    "aeon": Kin("cold, poison, critical hits", "electricity and fire 10"),
    "agathion": Kin("electricity, petrification", "cold and sonic 10"),
    "angel": Kin("acid, cold, petrification", "electricity and fire 10"),
    "archon": Kin("electricity, petrification"),
    "asura": Kin("curses, disease, poison", "acid and electricity 10"),
    "azata": Kin("electricity, petrification", "cold and fire 10"),
    "behemoth": Kin(
        "ability damage, bleed, disease, energy drain, fire, mind-affecting, paralysis, petrification, poison",
        others="dr 15/epic",
    ),
    "clockwork": Kin(others="vulnerable to electricity"),
    "daemon": Kin("acid, death effects, disease, poison", "cold, electricity and fire 10"),
    "demodand": Kin("acid, poison", "cold and fire 10"),
    "demon": Kin("electricity, poison", "acid, cold and fire 10"),
    "demon lord": Kin(f"{_LORDLY}, electricity, poison", "acid, cold and fire 30"),
    "devil": Kin("fire, poison", "acid and cold 10"),
    "div": Kin("fire, poison", "acid and electricity 10"),
    "empyreal lord": Kin(_LORDLY),
    "formian": Kin(resist="sonic 10"),
    "great old one": Kin(
        "ability damage, ability drain, cold, death effects, disease, energy drain, mind-affecting, paralysis, "
        "petrification"
    ),
    "kaiju": Kin(
        "ability damage, ability drain, death effects, disease, energy drain, fear",
        "acid, cold, electricity, fire, negative and sonic 30",
        "dr 20/epic, fast healing 30, ferocity",
    ),
    "kami": Kin("bleed, mind-affecting, petrification, polymorph", "acid, electricity and fire 10"),
    "kyton": Kin("cold"),
    "leshy": Kin("electricity, sonic"),
    "manasaputra": Kin("disease, poison"),
    "protean": Kin("acid", "electricity and sonic 10", "freedom of movement"),
    "psychopomp": Kin("death effects, disease, poison", "cold and electricity 10", "dr 5/adamantine"),
    "qlippoth": Kin("cold, mind-affecting, poison", "acid, electricity and fire 10"),
    "robot": Kin(others="vulnerable to critical hits and electricity"),
    "sahkil": Kin("death effects, fear, disease, poison", "cold, electricity and sonic 10"),
}
