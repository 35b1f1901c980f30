"""What has been read so far of an action's prose, in an ability's phrases."""

from dataclasses import dataclass, field

from bloodied.formats.fifth.victims import Victims

LASTING = (
    *("asleep", "blinded", "charmed", "deafened", "frightened", "incapacitated", "paralyzed", "petrified", "poisoned"),
    *("chilled", "drugged", "restrained", "sluggish", "stunned", "unconscious", "weakened"),
)


@dataclass
class PrintedHarm:
    """What one save, or a hit with none, brings."""

    save: str = ""  # "Con DC 13"
    half: bool = False
    outcomes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # its other phrases
    margins: dict[int, str] = field(default_factory=dict)  # "if it fails by 5", by the outcome's place

    @property
    def phrases(self) -> list[str]:
        outcomes = (f"{each} {self.margins.get(place, '')}".strip() for place, each in enumerate(self.outcomes))
        return [*outcomes, self.save + " half" * self.half, *self.notes]

    def has(self, word: str) -> bool:
        return any(word in each for each in self.outcomes)

    def note(self, phrase: str) -> bool:
        self.notes.append(phrase)
        return True

    def last_for(self, words: str) -> bool:
        """For each effect that has no end yet."""
        waiting = [place for place, each in enumerate(self.outcomes) if each in LASTING]
        for place in waiting:
            self.outcomes[place] += f" {words}"
        return bool(waiting)


@dataclass
class ActionAccount:
    harms: list[PrintedHarm] = field(default_factory=lambda: [PrintedHarm()])
    victims: Victims = field(default_factory=Victims)
    left: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)  # from an "if", for the harm that comes next
    saved: bool = False  # the words are now about one who saves
    margin: str = ""  # or about one who fails by so much
    unsure: bool = False  # a sentence went unread, and the next harm may hang on it
    lost: bool = False  # that sentence called for a roll, so nothing after it can be trusted

    @property
    def harm(self) -> PrintedHarm:
        return self.harms[-1]

    def add(self, outcome: str) -> bool:
        if self.saved or self.unsure:
            return False
        if self.limits and self.harm.outcomes and self.harm.save:
            outcome += "".join(
                f" {each}".replace(" not ", " unless ").replace(" only ", " if ") for each in self.limits
            )
        elif self.limits:
            self.harms += [PrintedHarm()] * bool(self.harm.outcomes)
            self.harm.notes += self.limits
        self.limits = []
        if self.margin:
            self.harm.margins[len(self.harm.outcomes)] = self.margin
        self.harm.outcomes.append(outcome)
        return True

    def leave(self, words: str) -> bool:
        self.left.append(words)
        return True
