"""The clauses of an action's prose that the rules can run. Each reader says whether its clause made sense there."""

import re
from collections.abc import Callable

from bloodied.formats.fifth.account import LASTING, ActionAccount, PrintedHarm
from bloodied.formats.fifth.victims import read_victims, smaller_than, sorts

Clause = Callable[[ActionAccount, re.Match[str]], bool]
CLAUSES: dict[str, Clause] = {}
SAVE_CALL = (
    r"(?:must (?:each |then |also |immediately )?)?(?:succeeds?(?: on)?|makes?(?: on)?|attempts?) (?:an? )?"
    r"(?:successful )?dc ?(?P<dc>[1-9][0-9]?) (?P<save>SCORE)(?: or SCORE)? SAVE(?: \([^()]*choice\))?"
    r"(?: against (?P<against>[\w ]{1,30}?)(?= or |,| taking|$))?(?: or\b)?"
    r"|(?P<save_first>SCORE) saving throw: dc ?(?P<dc_last>[1-9][0-9]?)(?P<whom>[^.]*)"
)
_SWALLOWED = "one who is swallowed has total cover, and all this stays on it until you clear it"
_WHILE_POISONED = r"(?:until this poison ends|while poisoned(?: in this way| this way)?)"
_TURN = r"(?:this effect lasts )?until the (start|end|beginning) of "


def reads(*wordings: str) -> Callable[[Clause], Clause]:
    """Clauses are tried in the order of this file."""

    def listed(read: Clause) -> Clause:
        CLAUSES.update(dict.fromkeys(wordings, read))
        return read

    return listed


# The save


@reads(SAVE_CALL)
def _save(account: ActionAccount, found: re.Match[str]) -> bool:
    if account.harm.save:
        return False
    save = f"{(found['save'] or found['save_first'])[:3].title()} DC {found['dc'] or found['dc_last']}"
    account.harms.append(PrintedHarm(save, notes=account.limits + ["magical"] * ("magic" in (found["against"] or ""))))
    account.limits, account.unsure = [], False
    if found["whom"]:
        account.left += read_victims(found["whom"], account.victims)
    return True


@reads(
    r"(?:on|with) (?:a )?(?:failure|failed SAVE|fail)(?! by)",
    r"(?:first )?failure(?! or| by):?",
    r"(?:if (?:VICTIM|the SAVE)|(?:those )?(?:that|who)) fails?\b(?: (?:the|this|its) SAVE)?+(?! by)",
)
def _failure(account: ActionAccount, _: re.Match[str]) -> bool:
    account.saved = account.unsure = False
    return bool(account.harm.save)


@reads(r"if (?:the SAVE fails|VICTIM fails(?: (?:the|this|its) SAVE)?) by ([1-9][0-9]?) or more")
def _bad_failure(account: ActionAccount, found: re.Match[str]) -> bool:
    if not account.harm.save or account.unsure:
        return False
    account.margin = f"if it fails by {found[1]}"
    return True


@reads(r"otherwise a creature that fails the SAVE")
def _near_failure(account: ActionAccount, _: re.Match[str]) -> bool:
    if account.unsure or not (margin := account.harm.margins.get(len(account.harm.outcomes) - 1)):
        return False
    account.margin = margin.replace("if", "unless")
    return True


@reads(
    r"(?:or (?:takes? |taking )?)?(?:only )?half (?:as much|that|the|this)?(?: ?TYPE)?(?: ?damage)?(?: only)?"
    r"(?: on a success(?:ful (?:one|SAVE))?| if it succeeds| with a successful SAVE)?"
)
def _half(account: ActionAccount, _: re.Match[str]) -> bool:
    account.harm.half = bool(account.harm.save)
    return account.harm.half


@reads(
    r"on a success(?:ful SAVE)?|success:|if (?:the SAVE (?:is successful|succeeds)|VICTIM succeeds(?=,))",
    r"if (?:VICTIM's SAVE is successful|VICTIM (?:successfully saves|succeeds))[^,]*?,?"
    r" VICTIM (?:is|becomes) (?=immune)",
    r"that (?:succeeds|successfully saves)(?: on the SAVE)? is (?=immune)",
)
def _success(account: ActionAccount, _: re.Match[str]) -> bool:
    account.saved = True
    return bool(account.harm.save)


@reads(r"(?:but )?(?:isn't|is not|aren't|not|doesn't|does not|avoids?) [^,]*")
def _spared(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.saved or account.harm.half


@reads(r"immune to [^,]{1,80} 24 hours")
def _safe_for_a_day(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.saved and account.harm.note("once a day each")


@reads(
    r"subjected to the following effect|failure or success:|after 1 minute it succeeds automatically",
    r"(?:takes the bite's damage and )?(?:is |be )?(?:also )?swallowed(?: by USER(?=,|$))?"
    r"(?: and the grappled? (?:condition )?ends)?(?=,|$)|while swallowed",
)
def _leads_on(account: ActionAccount, found: re.Match[str]) -> bool:
    account.unsure |= found[0].startswith("failure")  # what follows comes either way
    return True


# Whom it is for


def _limit(account: ActionAccount, limits: list[str] | None, found: re.Match[str]) -> bool:
    """An "if" that ends its sentence is about what came before it."""
    if limits is None:
        return False
    if account.harm.outcomes and re.fullmatch(r"| and (?!the target|it\b).*", found.string[found.end() :]):
        return len(account.harm.outcomes) == 1 and all(map(account.harm.note, limits))
    account.limits += limits
    return True


@reads(r"if VICTIM is (?:an? )?(SIZE) or smaller(?: creature| target)?")
def _size(account: ActionAccount, found: re.Match[str]) -> bool:
    return _limit(account, smaller_than(found[1]), found)


@reads(r"if VICTIM is ((?:an?|not) [\w' -]+?)(?=,| it\b| its\b| the target|$)")
def _sort(account: ActionAccount, found: re.Match[str]) -> bool:
    return _limit(account, sorts(found[1]), found)


@reads(r"if VICTIM (?:is a creature that )?has ([1-9][0-9]{0,2}) hit points or fewer")
def _weak(account: ActionAccount, found: re.Match[str]) -> bool:
    return _limit(account, [f"only {found[1]} hp or fewer"], found)


# What it does


@reads(r"total cover against attacks and other effects outside USER(?=,| and)")
def _inside(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.leave(_SWALLOWED)


@reads(r"(DICE) (TYPE) damage at the (?:start|end) of each of (?:USER's|ITS) turns(?: for (DICE rounds))?")
def _each_round(account: ActionAccount, found: re.Match[str]) -> bool:
    """Only with an end that is known, or that is said to be the game master's."""
    lasts = f" for {found[3]}" if found[3] else ""
    return bool(lasts or _SWALLOWED in account.left) and account.add(f"{found[1]} {found[2]} a round{lasts}")


@reads(r"(DICE) (?:(TYPE) )?damage")
def _damage(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.add(f"{found[1]} {found[2] or 'damage'}")


@reads(r"grappled(?: condition)?(?: by USER)?( and restrained)? \(escape dc ?([1-9][0-9]?)\)")
def _grapple(account: ActionAccount, found: re.Match[str]) -> bool:
    if account.harm.save and account.harm.outcomes and not account.victims.said:
        account.harms.append(PrintedHarm())  # it comes with the hit, whatever the save
    return (
        account.add("grappled")
        and account.harm.note(f"escape DC {found[2]}")
        and (not found[1] or account.add("restrained"))
    )


@reads(r"until (?:this|the) grapple ends|while grappled(?: in this way)?")
def _while_held(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.harm.has("grappled")


@reads(r"restrained by (?:the )?web(?:bing|s)?")
def _webbed(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("restrained")


@reads(r"as an action VICTIM can make a dc ([1-9][0-9]?) strength check [\w ]{1,30} on a success")
def _breaks_free(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.harm.has("restrained") and account.harm.note(f"escape DC {found[1]}")


@reads(rf"{_WHILE_POISONED} VICTIM is (?:also )?(paralyzed|blinded|stunned|unconscious)$")
def _meanwhile(account: ActionAccount, found: re.Match[str]) -> bool:
    return _with_the_poison(account, found[1])


@reads(r"(paralyzed|blinded|stunned|unconscious) while poisoned in this way$")
def _poison_brings(account: ActionAccount, found: re.Match[str]) -> bool:
    return _with_the_poison(account, found[1])


@reads(r"(?!grappled|invisible)(CONDITION) for the same duration")
def _as_long(account: ActionAccount, found: re.Match[str]) -> bool:
    """Unless that is rolled, since each would then roll its own."""
    last, _, lasts = "".join(account.harm.outcomes[-1:]).partition(" ")
    known = last in LASTING and lasts and not re.search(r"[0-9]d[0-9]", lasts)
    return bool(known) and account.add(f"{found[1]} {lasts}")


def _with_the_poison(account: ActionAccount, effect: str) -> bool:
    """It lasts as the poison does."""
    first = next((each for each in account.harm.outcomes if each.startswith("poisoned")), "")
    return bool(first) and account.add(first.replace("poisoned", effect))


@reads(rf"{_WHILE_POISONED} VICTIM (?:can't|cannot) regain hit points$")
def _festers(account: ActionAccount, _: re.Match[str]) -> bool:
    return _with_the_poison(account, "chilled")


@reads(rf"{_WHILE_POISONED} VICTIM takes (DICE TYPE) damage at the start of each of ITS turns$")
def _sickens(account: ActionAccount, found: re.Match[str]) -> bool:
    return _with_the_poison(account, f"{found[1]} a round")


@reads(r"petrifying$")
def _stiffens(account: ActionAccount, _: re.Match[str]) -> bool:
    return bool(account.harm.save) and account.add("petrifying until a save")


@reads(r"stone(?: for (24 hours)| until freed by .*)?$")
def _stays_stone(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.harm.has("petrifying") and (not found[1] or account.leave("the stone wears off after 24 hours"))


@reads(
    r"can't (?:use|take) reactions its speed is halved and it can't make more than one attack on its turn",
    r"can't take reactions; its speed is halved; and it can take either an action or a bonus action on its"
    r" turn not both",
)
def _slows(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("sluggish")


@reads(r"can (?:use|take) either an action or a bonus action on its turn (?:but )?not both")
def _while_slow(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.harm.has("sluggish")


@reads(r"disadvantage on strength-based attack rolls strength checks and strength saving throws")
def _weakens(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("weakened")


@reads(r"disadvantage on (?:the|its) next attack roll(?: it makes)? before the end of its next turn")
def _hampers(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("mocked until its next turn ends")


@reads(r"(?!grappled|invisible)(CONDITION|asleep)\b(?: by USER(?= for | until (?:the (?:start|end))))?")
def _condition(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.add(found[1])


@reads(r"(?:gains? |suffers? )?(?:one|1|a) (?:level of exhaustion|exhaustion level)")
def _tires(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("exhausted")


@reads(r"(?:contracts? a disease|diseased)$")
def _infects(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("diseased")


@reads(
    r"(?:its|VICTIM's) hit point maximum (?:is )?(?:reduced|decreases) by an amount equal to the"
    r" (?:necrotic )?damage taken"
)
def _withers(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.add("withered")


@reads(r"(?!it\b)USER regains hit points equal to that amount")
def _feeds(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.harm.outcomes[-1:] == ["withered"] and account.harm.note("feeds its user")


@reads(
    r"(?:this|the) reduction lasts until .*",
    r"dies if this (?:effect|attack) reduces its hit point maximum to 0",
)
def _while_withered(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.harm.has("withered")


@reads(r"dies?$")
def _kills(account: ActionAccount, _: re.Match[str]) -> bool:
    return bool(account.harm.save) and account.add("death")


# How it ends


@reads(r"(?:these effects last |this effect lasts )?for (DICE) ((?:round|minute|hour|day)s?)")
def _lasts(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.harm.last_for(f"for {found[1]} {found[2]}")


@reads(r"until the disease is cured$")
def _until_cured(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.harm.has("poisoned")


@reads(rf"{_TURN}(?:ITS|the (?:target|creature)'s) next turn")
def _until_its_turn(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.harm.last_for("until its next turn" + " ends" * (found[1] == "end"))


@reads(rf"{_TURN}USER's? next turn")
def _until_the_users_turn(account: ActionAccount, found: re.Match[str]) -> bool:
    return account.harm.last_for("until the user's next turn ends" if found[1] == "end" else "for 1 round")


@reads(
    r"(?:can repeat|repeats|repeating) (?:the|this) SAVE (?:at the end of|on) (?:each of )?ITS turns?",
    r"at the end of each of ITS turns VICTIM (?:can repeat|repeats) the SAVE",
)
def _repeats(account: ActionAccount, _: re.Match[str]) -> bool:
    outcomes = account.harm.outcomes
    lasting = [
        place
        for place, each in enumerate(outcomes)
        if (each.split()[0] in LASTING or " a round" in each) and account.harm.save
    ]
    for place in lasting:
        outcomes[place] += " until a save"
    return bool(lasting)


@reads(
    r"ending (?:the|this|both) (?:\w+ )?(?:effect|condition)s?(?: on (?:itself|themselves))?(?: early)?"
    r" (?:with|on) a success(?:ful SAVE)?"
)
def _ends_on_a_save(account: ActionAccount, _: re.Match[str]) -> bool:
    return account.harm.has("until a save")


@reads(
    r"this effect ends for a creature if the creature takes damage or someone uses an action to wake it",
    r"(?:VICTIM wakes up if|or until) it takes damage or (?:if )?another creature (?:takes|uses) an action to shake it"
    r" awake",
)
def _wakes(account: ActionAccount, _: re.Match[str]) -> bool:
    before, sleep = account.harm.outcomes, "drugged" if account.harm.has("poisoned") else "asleep"
    account.harm.outcomes = [each.replace("unconscious", sleep) for each in before]
    return account.harm.outcomes != before
