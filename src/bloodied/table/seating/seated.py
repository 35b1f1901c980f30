"""A table at which players make their own entries. It knows no transport, and each step is one transaction."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from bloodied.combat.actions.action import Action
from bloodied.combat.actions.effects import MakeSave
from bloodied.combat.actions.referee import MakeNote
from bloodied.combat.actions.turns import NextTurn
from bloodied.core.errors import ImpossibleRoll, Refused, quoted
from bloodied.table.campaign import Conflict
from bloodied.table.doings import doing_of
from bloodied.table.keeping.codec import decode_action, encode_action
from bloodied.table.language.sentence import Answer
from bloodied.table.language.words import split_line, take_rolls
from bloodied.table.live import LiveTable, SeatLine, WaitingLine, roller_of
from bloodied.table.rolls import TypedRoll, WantedRoll
from bloodied.table.seating.asks import wanted_of
from bloodied.table.seating.chronicle import Chronicle
from bloodied.table.seating.questions import answer_for
from bloodied.table.seating.reading import in_true_names, read_line
from bloodied.table.seating.record import Move, Seating, changing, done_with_the_turn, next_ready
from bloodied.table.seating.rights import MOVES_THE_TURN, Forbidden, needs_approval
from bloodied.table.seating.veil import Unsaved, players_step, rehearse, veiled
from bloodied.table.sight import acting, in_sight, is_a_hidden_turn, without_the_hidden
from bloodied.table.state import State
from bloodied.table.storage.entry import Entry
from bloodied.table.witness import Author, Witness, seen_turn, turn_words

MOST_MOVES = 5  # that one player can have waiting
UNDO = ("undo", "u")
Fate = Literal["saved", "dice", "queued", "approval", "repeated"]


class Dicing(NamedTuple):
    """Who rolls the party's dice for a line."""

    ask: bool = False  # their players do, and not the table
    rolling: bool = False  # but the table rolls this player's own


class SeatedTable:
    def __init__(self, live: LiveTable, names: Mapping[int, str], chronicle: Chronicle) -> None:
        """`names` are those that players have for each creature in sight."""
        self.live, self.campaign, self.chronicle, self._names = live, live.campaign, chronicle, names

    def _in_sight(self) -> tuple[State, State]:
        state = self.campaign.snapshot()
        there = {key: name for key, name in self._names.items() if key in state.creatures}
        return state, in_sight(state, {key: name for key, name in there.items() if not state.creatures[key].hidden})

    # What a player does. `held` are the creatures whose seats they hold.

    def enter(
        self, held: Collection[int], said: str, dicing: Dicing, receipt: str = "", about: Collection[str] = ()
    ) -> Fate | Answer:
        """Play a line, or keep it until it can be played. One with the `receipt` of an earlier request does nothing.

        `about` are names that must be in sight just as they are spelt.
        """
        with players_step(self.campaign) as seating:
            if seating.has_had(receipt, held):
                return "repeated"
            if gone := set(about).difference(self._names.values()):
                raise Conflict(f"{quoted(min(gone))} is no longer in sight, so nothing was done.")
            if said.strip().lower() in UNDO and self._unsay(held, seating):
                seating.acknowledge(receipt, min(held))
                return "saved"
            if isinstance(move := self._read(held, said, dicing), Answer):
                return move
            seating.acknowledge(receipt, min(held))
            seating.notes.pop(move.seat, None)
            move.approved &= not seating.approving
            own = [each for each in seating.moves if each.seat in held]
            if move.approved and not self.live.waiting and not own and not next_ready(seating):
                return self._play(move, seating)
            if len(own) >= MOST_MOVES:
                raise Refused(f"{MOST_MOVES} of your entries are waiting already.")
            seating.moves.append(move)
            return "queued" if move.approved else "approval"

    def answer(self, held: Collection[int], ticket: str, result: int | None, *, rest: bool, receipt: str = "") -> Fate:
        """One of their own dice, or None to have it rolled. With `rest`, so are their others for this line."""
        with players_step(self.campaign) as seating:
            if seating.has_had(receipt, held):
                return "repeated"
            waiting = self.live.waiting
            if not waiting or not (roll := wanted_of(waiting, held).get(ticket)):
                raise Conflict("That roll has been answered already.")
            if refusal := _impossible(roll, result):
                raise refusal
            seating.acknowledge(receipt, min(held))
            with veiled(self.campaign, waiting["line"]):
                outcome = self.live.answer(
                    waiting["key"], [TypedRoll(**roll, result=result)], rolling=held if rest else ()
                )
            return "saved" if isinstance(outcome, Entry) else "dice"

    def withdraw(self, held: Collection[int], key: str) -> None:
        """A line of their own that isn't finished."""
        with players_step(self.campaign) as seating:
            if own := [each for each in seating.moves if each.key == key and each.seat in held]:
                seating.moves.remove(own[0])
            elif not self._give_up(held, key):
                raise Conflict("That entry is no longer waiting.")

    def _give_up(self, held: Collection[int], key: str = "") -> bool:
        """Their line that waits for dice, if there is one. If a die has told them anything, the log says so."""
        if not (waiting := self.live.waiting) or not (source := waiting.get("source")):
            return False
        if source["seat"] not in held or key not in ("", waiting["key"]):
            return False
        self.live.give_up(waiting["key"])
        if waiting["answers"]:
            dice = ", ".join(str(each["result"] or "one by the table") for each in waiting["answers"])
            text = f"{source['by']} gave up “{waiting['line']}” after rolling {dice}"
            self.campaign.perform(MakeNote(text), f"note {text}", Witness(""))
        return True

    def _unsay(self, held: Collection[int], seating: Seating) -> bool:
        """The last thing that they did, if that isn't in the log."""
        if own := [each for each in seating.moves if each.seat in held]:
            seating.moves.remove(own[-1])
        elif not self._give_up(held):
            if set(done := done_with_the_turn(seating, self.campaign.snapshot())).isdisjoint(held):
                return False
            seating.done = [key for key in done if key not in held]
        return True

    # What the game master does

    def rule_on(self, key: str, *, approved: bool) -> None:
        with changing(self.campaign) as seating:
            if not (move := next((each for each in seating.moves if each.key == key), None)):
                raise Conflict("That entry is no longer waiting.")
            move.approved = approved
            if not approved:
                seating.moves.remove(move)
                seating.note(move.seat, f"The game master turned down “{move.said}”.")

    def go_on(self) -> None:
        """Play whatever is ready, in the order in which it came, for as long as the table is free."""
        while True:
            move = None
            try:
                with players_step(self.campaign) as seating:
                    if self.live.waiting or not (move := next_ready(seating)):
                        return
                    seating.moves.remove(move)
                    self._check_again(move)
                    self._play(move, seating)
            except Refused as refusal:
                if not move or isinstance(refusal, Unsaved):
                    raise
                with changing(self.campaign) as seating:
                    seating.moves = [each for each in seating.moves if each.key != move.key]
                    seating.note(move.seat, f"“{move.said}” was not done. {refusal}")

    # Reading and playing

    def _read(self, held: Collection[int], said: str, dicing: Dicing) -> Move | Answer:
        state, table = self._in_sight()
        if not (held := [key for key in held if key in table.creatures and table.creatures[key].sheet.side == "party"]):
            raise Forbidden("Your character isn't with the party now.")
        words, given = take_rolls(split_line(said := said.strip()))
        if not words:
            raise Refused("The line is empty.")
        move = Move(secrets.token_hex(8), held[0], "", tuple(held), said, said, ask=dicing.ask, rolling=dicing.rolling)
        move.position, move.turn, move.given = self.campaign.position, tuple(turn_words(table)), tuple(given)
        if len(words) == 1 and words[0].plain in UNDO:
            self._read_undo(move)
        elif isinstance(action := read_line(words, table), Answer):
            return answer_for(words, held, table, state)
        else:
            move.approved = not needs_approval(action, held, table)
            doers = doing_of(action).doers or acting(table)
            move.seat = next((key for key in doers if key in held), held[0])
            move.action, move.line = encode_action(action), in_true_names(said, words, action, table, state)
        move.by = table.creatures[move.seat].name
        return move

    def _read_undo(self, move: Move) -> None:
        with self.campaign.ledger.reading() as transaction:
            if not (last := self.chronicle.caught_up(transaction).last_of(move.held)):
                raise Forbidden("You have no entry that can still be taken back. The game master can amend any.")
            move.seat, move.takes_back = last.seat, last.number
            move.line = f"take back #{last.number}, {transaction.tables.row(last.number).entry.line}"
            # Working later entries again would leave the turn where they put it.
            move.approved = not last.glimpse["turn"] or transaction.head.undo == last.number

    def _check_again(self, move: Move) -> None:
        """The table may have moved on while it waited."""
        _, table = self._in_sight()
        with self.campaign.ledger.reading() as transaction:
            if not move.action:
                if move.takes_back not in (each.number for each in self.chronicle.caught_up(transaction).standing):
                    raise Forbidden("That entry has been taken back already.")
                return
            action = decode_action(move.action)
            gone = {f"creature:{key}" for key in (move.seat, *doing_of(action).concerns)}
            for row in transaction.tables.rows(move.position + 1, transaction.head.number):
                if any(row.changes[key][1] is None for key in gone & row.changes.keys()):
                    raise Forbidden("A creature that it names is no longer in sight.")
        if isinstance(action, MOVES_THE_TURN) and tuple(turn_words(table)) != move.turn:
            raise Forbidden("The turn has moved on.")
        needs_approval(action, move.held, table)

    def _play(self, move: Move, seating: Seating) -> Fate:
        if not move.action:
            return self._take_back(move)
        action = decode_action(move.action)
        if isinstance(action, NextTurn) and not self._side_is_done(move, seating):
            return "saved"
        with veiled(self.campaign, move.line, lambda: rehearse(action, self._in_sight()[1])):
            goes_on = isinstance(action, MOVES_THE_TURN) or self._takes_its_turn(action)
            warnings = list(self._pass_the_hidden(move)) if goes_on else []
            source = SeatLine(seat=move.seat, by=move.by, action=move.action, said=move.said)
            outcome = self.live.begin(move.line, source, ask=move.ask or bool(move.given))
            fate: Fate = "saved" if isinstance(outcome, Entry) else self._use_dice(move, outcome)
        for warning in warnings:
            self.campaign.tell(warning)
        return fate

    def _use_dice(self, move: Move, waiting: WaitingLine) -> Fate:
        """Those of `roll=` go only to the player's own rolls. One that is spare is dropped, as a refusal would tell of
        a miss, and for the same reason only the first can be refused as impossible."""
        outcome: Entry | WaitingLine = waiting
        given = list(move.given)
        while not isinstance(outcome, Entry):
            roll = outcome["wanted"][0]
            own = roller_of(roll, outcome) in move.held
            result = given.pop(0) if own and given else None
            if refusal := _impossible(roll, result):
                if len(given) + 1 == len(move.given) and not outcome["answers"]:
                    raise refusal
                return "dice"
            if result is None and move.ask:
                if move.rolling:
                    outcome = self.live.answer(outcome["key"], (), rolling=move.held)
                break
            outcome = self.live.answer(outcome["key"], [TypedRoll(**roll, result=result)])
        return "saved" if isinstance(outcome, Entry) else "dice"

    def _side_is_done(self, move: Move, seating: Seating) -> bool:
        """Under side initiative a player ends only their own part of the turn."""
        seen = without_the_hidden(self.campaign.snapshot())
        if not seen.fight or not seen.fight.side:
            return True
        done = {*done_with_the_turn(seating, seen), *move.held}
        everyone = done.issuperset(acting(seen))
        seating.done, seating.done_in = [] if everyone else sorted(done), (*move.turn, seen.clock)
        return everyone

    def _takes_its_turn(self, action: Action) -> bool:
        """On what only looks like its own turn, a stance would end as that turn really began."""
        state = self.campaign.snapshot()
        doers = () if isinstance(action, MakeSave) else doing_of(action).doers
        return is_a_hidden_turn(state) and not set(acting(without_the_hidden(state))).isdisjoint(doers)

    def _pass_the_hidden(self, move: Move) -> Iterator[str]:
        """To a player it looks like the next turn in sight already, and a refusal would say that it isn't."""
        while is_a_hidden_turn(state := self.campaign.snapshot()) and (fight := state.fight) and seen_turn(state):
            whose = state.creatures[fight.turn].name if fight.turn else f"the {fight.side}"
            warning = f"{move.by}'s player went on, so the turn of {whose}, hidden, was passed over. Act with it now."
            chance = Witness("")
            chance.caution("", warning)
            self.campaign.perform(NextTurn(), "next", chance)
            yield warning

    def _take_back(self, move: Move) -> Fate:
        chance = Witness("")
        chance.by = Author(0, move.by)
        with self.campaign.ledger.reading() as transaction, veiled(self.campaign, move.line):
            is_last = transaction.head.undo == move.takes_back
            self.campaign.run_with("undo" if is_last else f"amend {move.takes_back}", chance)
        return "saved"


def _impossible(roll: WantedRoll, result: int | None) -> ImpossibleRoll | None:
    if result is None or roll["low"] <= result <= roll["high"]:
        return None
    return ImpossibleRoll(f"{result} is impossible: {roll['dice']} gives {roll['low']} to {roll['high']}.")
