"""The report of what befell one combatant, and the sentences about health that every system shares."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic

from cran_desktop.rules.core.messages import Message, Text, message
from cran_desktop.rules.interface.action import Mark, Outcome, Result
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.impact import Begun, Blow, Hurts, Impact, OnHit
from cran_desktop.rules.model.log import LogLine, Tone
from cran_desktop.rules.model.sheet import S, Sheet, State


@dataclass
class Report(Generic[S]):
    """What a blow, a spell or a healing did to its `subject`, built up as it is worked out.

    Its `blows`, what has `begun` and what follows `on_hit` are kept with its line, for a correction. `cause` is the
    condition behind them.
    """

    subject: Fighter[S]
    damage: int = 0
    marks: set[Mark] = field(default_factory=set)
    sentences: list[Message] = field(default_factory=list)
    arithmetic: list[Text] = field(default_factory=list)
    blows: tuple[Blow, ...] = ()
    begun: tuple[Begun, ...] = ()
    cause: str = ""
    on_hit: tuple[OnHit, ...] = ()

    def add(self, later: "Report[S]") -> None:
        """Takes in what happened to the same subject next."""
        self.subject = later.subject
        self.damage += later.damage
        self.marks |= later.marks
        self.sentences += later.sentences
        self.arithmetic += later.arithmetic
        self.blows += later.blows
        self.begun += later.begun

    def note_miss(self, hurts: Hurts, dice: str, location: str = "", damage_type: str = "") -> None:
        """Notes a blow that did not land on a subject with those wounds, in case the GM finds that it should have."""
        self.blows += (
            Blow(
                kind="miss", before=hurts, after=hurts, dice=dice, location=location, damage_type=damage_type
            ),
        )

    def conditions_lost_since(self, before: Sheet) -> tuple[Condition, ...]:
        kept = self.subject.sheet.conditions
        return tuple(one for one in before.conditions if one not in kept)

    def line(self, opening: Message, *arithmetic: Text, tone: Tone | None = None) -> LogLine:
        """The report as a line of the log, after an opening sentence and the arithmetic that led to it."""
        if tone is None:
            tone = "harm" if self.damage else "plain"
        impact = None
        if self.blows or self.begun:
            on_hit = tuple(one for one in self.on_hit if one.effects)
            impact = Impact(self.subject.sheet.id, self.blows, self.begun, self.cause, on_hit=on_hit)
        return LogLine((opening, *self.sentences), (*arithmetic, *self.arithmetic), tone, impact=impact)

    def result(self, verdict: str, degrees: int = 0) -> Result:
        """The report as the Result for its subject."""
        return Result(self.subject.sheet.id, verdict, self.damage, frozenset(self.marks), degrees)

    def outcome(self, opening: Message, *arithmetic: Text, tone: Tone | None = None) -> Outcome[S]:
        """The report as the whole outcome of something that involves nobody else."""
        line = self.line(opening, *arithmetic, tone=tone)
        return Outcome((self.subject,), (line,), (self.result("hit"),))


def falls(sheet: Sheet, state: State) -> Message:
    """The sentence for someone whom damage has just left in that state."""
    if state == "dead":
        return message("health.dies", "{who} dies.", who=sheet.person)
    if state == "broken":
        return message("health.breaks", "{who} breaks.", who=sheet.person)
    return message("health.faints", "{who} falls unconscious.", who=sheet.person)


def is_stunned(sheet: Sheet) -> Message:
    """The sentence for someone who has just been stunned."""
    return message("health.stunned", "{who} is stunned.", who=sheet.person)


def wakes(sheet: Sheet) -> Message:
    """The sentence for someone who comes round."""
    return message("health.wakes", "{who} wakes.", who=sheet.person)


def is_healed(sheet: Sheet, amount: int) -> Message:
    """The sentence for healing by the GM's word."""
    return message(
        "health.healed",
        "{who} is healed by {amount}.",
        public="{who} is healed.",
        who=sheet.person,
        amount=sheet.amount(amount),
    )


def rests(sheet: Sheet, days: int) -> Message:
    """The sentence for days of rest."""
    return message(
        "health.rests", "{who} rests for {days:day|days}.", who=sheet.person, days=sheet.amount(days)
    )


def daily_rate(rate: int) -> Message:
    """The arithmetic of a rest: how much a day heals."""
    return message("health.daily_rate", "{rate} a day", rate=rate)


def takes_damage(sheet: Sheet, damage: int) -> Message:
    """The sentence for damage that the GM deals directly."""
    public = "{who} is hurt." if damage else "{who} takes no damage."
    return message(
        "harm.taken",
        "{who} takes {damage} damage.",
        public=public,
        who=sheet.person,
        damage=sheet.amount(damage),
    )


def gm_changes(sheet: Sheet, changes: Sequence[Message]) -> Message:
    """The sentence for a GM edit."""
    return message("edit.made", "The GM changes {who}: {changes}.", who=sheet.person, changes=tuple(changes))


def gm_rules_state(sheet: Sheet, state: str) -> Message:
    """The sentence for the GM's word, given on a sheet, that someone is "active", "unconscious" or "dead"."""
    if state == "unconscious":
        sentence = message("ruling.sheet.unconscious", "The GM rules that {who} is unconscious.")
    elif state == "active" and sheet.is_object:
        sentence = message("ruling.sheet.working", "The GM rules that {who} is working.")
    elif state == "active":
        sentence = message("ruling.sheet.awake", "The GM rules that {who} is awake.")
    elif sheet.is_object:
        sentence = message("ruling.sheet.broken", "The GM rules that {who} is broken.")
    else:
        sentence = message("ruling.sheet.dead", "The GM rules that {who} is dead.")
    return sentence.filled(who=sheet.person)
