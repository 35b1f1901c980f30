"""What an action does to its victim, read clause by clause.

A sentence is read from the left for as long as each clause is known. Whatever remains is kept, to be shown.
"""

from copy import deepcopy

from bloodied.formats.abilities.fifth_prose.details import detail
from bloodied.formats.abilities.fifth_prose.wording import pattern, sentences
from bloodied.formats.fifth.account import ActionAccount, PrintedHarm
from bloodied.formats.fifth.clauses import CLAUSES

MAX_CLAUSES = 60  # of one action, after which the rest is only shown
_FILLER = (
    r"[ ,;]+|(?:VICTIM|and|plus|also|then|in addition|additionally|is|are|be|being|becomes?|becoming|magically|has|have"
    r"|takes?|taking|suffers?|falls?|falling|knocked|instantly"
    r"|an (?:extra|additional)|conditions?|the(?= CONDITION))(?![\w'])"
)
# Past a clause that went unread, this still holds for the damage before it.
_HALVED = (
    r"\bor half (?:as much |the )?damage[^,]* on a success|^on a success(?:ful SAVE)? VICTIM takes (?:only )?half"
    r"|^success: half damage"
)
_DEPENDS = (
    r"(?:if|unless|when|whenever|only|instead|or|during|with|in|against"
    r"|for (?:each|every)|per|at the|each|every|while|to|from)\b"
)


def read_harms(text: str, account: ActionAccount | None = None) -> ActionAccount:
    """`text` is in plain words, and starts where a hit has landed or a save is called for."""
    account = account or ActionAccount()
    for number, sentence in enumerate(sentences(text)):
        account.saved, account.margin = False, ""
        if account.lost or number > MAX_CLAUSES:
            account.leave(sentence)
        else:
            account = _read_sentence(sentence, account)
    account.left[:0] = [f"{harm.save} save" for harm in account.harms if harm.save and not harm.outcomes]
    account.harms = [harm for harm in account.harms if harm.outcomes]
    saves = [harm for harm in account.harms if harm.save]
    if len(saves) == 1 and saves[0].outcomes[0][0].isdigit() and any(map(pattern(_HALVED).search, account.left)):
        saves[0].half = True
    return account


def _read_sentence(sentence: str, account: ActionAccount) -> ActionAccount:
    before, at = deepcopy(account), 0
    for _ in range(MAX_CLAUSES):
        if at == len(sentence) or (end := _read_clause(sentence, at, account)) is None:
            break
        at = end
    rest = sentence[_through_filler(sentence, at)[-1] :]
    if account.margin and (rest or account.left != before.left):  # a part that is shown would lose its "if"
        account, rest, at = before, sentence, 0
    if not rest:
        return account
    # What was read may hold only in some case that the rest gives.
    if pattern(_DEPENDS).match(rest) or account.limits:
        before.harms += [
            PrintedHarm(harm.save, notes=harm.notes) for harm in account.harms[len(before.harms) :] if harm.save
        ]
        account, at = before, 0
    account.leave(sentence[at:].strip(" ,;"))
    account.limits, account.unsure = [], True
    account.lost = bool(pattern(r"\b(?:SAVE|check|second failure)\b").search(rest))
    return account


def _read_clause(sentence: str, at: int, account: ActionAccount) -> int | None:
    for start in _through_filler(sentence, at):
        for words, read in CLAUSES.items():
            if (found := pattern(words).match(sentence, start)) and read(account, found):
                return found.end()
        if found := detail().match(sentence, start):
            account.leave(found[0])
            return found.end()
    return None


def _through_filler(sentence: str, at: int) -> list[int]:
    """Each place that a clause could start, since some start with a word that is otherwise filler."""
    places = [at]
    while len(places) < MAX_CLAUSES and (found := pattern(_FILLER).match(sentence, places[-1])):
        places.append(found.end())
    return places
