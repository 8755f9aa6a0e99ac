"""The prompt panel without its widgets: what it shows of an action, and what answers do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from cran_desktop.rules.analysis.odds import Odds
from cran_desktop.rules.core.engine import (
    Answer,
    Choice,
    GivenAnswer,
    Option,
    Prompt,
    Roll,
    forced_answer,
    read_typed,
)
from cran_desktop.viewmodels.shared.letters import letters_for
from cran_desktop.viewmodels.shared.odds_bars import BarParts, LegendEntries, bar_parts, forecast, legend_for
from cran_desktop.viewmodels.shared.prompt_state import PromptState, verdict_chances

MOST_TOLD = 6  # A long contest would push the field out of sight.
OddsAfter = Callable[[tuple[GivenAnswer, ...]], Odds]


class Answerable(Protocol):
    """An action that is being answered: a turn in a fight, or a roll outside one."""

    @property
    def asking(self) -> PromptState | None: ...

    def answer(self, index: int, *answers: Answer | None) -> None:
        """Gives answers as `PromptState.answered` does."""

    def roll_all(self) -> None:
        """Leaves all the rolls that are left to the app."""


@dataclass(frozen=True)
class OptionState:
    """One option of a choice. `parts` is its bar of odds, if odds are shown, and `note` the line beneath."""

    key: str
    label: str
    letter: str
    detail: str
    why_not: str
    taken: bool
    parts: BarParts
    note: str


@dataclass(frozen=True)
class ChoiceState:
    """The choice that can still be changed, with one option taken."""

    heading: str
    options: tuple[OptionState, ...]
    legend: LegendEntries


@dataclass(frozen=True)
class RollState:
    """The roll that is asked for. `dice` is empty if the action only waits for Enter."""

    heading: str = "Nothing to roll"
    title: str = "Nothing to roll"
    dice: str = ""
    hint: str = "Enter takes the turn."
    rulings: tuple[tuple[str, str], ...] = ()  # The verdicts that the GM can rule, as keys with labels.


@dataclass(frozen=True)
class PanelState:
    """All that a prompt panel shows. `parts` and `forecast` are the roll's own odds, when no choice has them."""

    past: str
    choice: ChoiceState | None
    roll: RollState
    parts: BarParts = ()
    forecast: str = ""

    def with_choice_folded(self) -> "PanelState":
        """The state without its choice, and with the odds of the option that is taken as the roll's own."""
        if self.choice is None:
            return self
        taken = next((one for one in self.choice.options if one.taken), None)
        return PanelState(
            self.past, None, self.roll, taken.parts if taken else (), taken.note if taken else ""
        )


@dataclass(frozen=True)
class _Answered:
    index: int
    prompt: Prompt
    answer: Answer


class Prompting:
    """Asks an action's choices and rolls. An open choice is taken at its best, so the roll can be typed at once."""

    def __init__(self, action: Answerable) -> None:
        self._action = action

    def state(self, shows_odds: bool, odds_after: OddsAfter | None = None) -> PanelState | None:
        """None while nothing is asked. `odds_after` gives the odds of an action that ends in an Outcome."""
        asking = self._action.asking
        if asking is None:
            return None
        odds_after = odds_after if shows_odds else None
        answered = _worth_telling(asking)
        roll = _open_roll(asking)
        asked = _roll_state(len(answered) + 1, roll) if roll else RollState()
        told = [_told(number, one) for number, one in enumerate(answered, 1)]

        if answered and isinstance(answered[-1].prompt, Choice):
            choice = _choice_state(len(answered), answered[-1], asking, odds_after)
            return PanelState("\n".join(told[:-1][-MOST_TOLD:]), choice, asked)

        parts = bar_parts(verdict_chances(roll)) if shows_odds and roll and roll.read else ()
        expected = forecast(odds_after(asking.progress.given)) if odds_after and roll else ""
        return PanelState("\n".join(told[-MOST_TOLD:]), None, asked, parts, expected)

    def choose(self, key: str) -> None:
        """Takes an option of the choice that is shown."""
        if asking := self._action.asking:
            self._action.answer(_worth_telling(asking)[-1].index, key)

    def submit(self, typed: str) -> None:
        """Answers the roll with what was typed. Nothing leaves it to the app."""
        asking = self._action.asking
        roll = _open_roll(asking) if asking else None
        self.answer_roll(read_typed(roll, typed) if roll and typed.strip() else None)

    def answer_roll(self, answer: Answer | None) -> None:
        """Answers the roll with a total, the key of a verdict, or None, after the choice that is assumed."""
        asking = self._action.asking
        if asking is None:
            return
        progress = asking.progress
        answers: list[Answer | None] = []
        if isinstance(progress.prompt, Choice):
            answers.append(progress.prompt.best)
        if _open_roll(asking):
            answers.append(answer)
        self._action.answer(len(progress.asked), *answers)

    def roll_all(self) -> None:
        self._action.roll_all()


def _open_roll(asking: PromptState) -> Roll | None:
    prompt = asking.assumed.progress.prompt
    return prompt if isinstance(prompt, Roll) else None


def _worth_telling(asking: PromptState) -> list[_Answered]:
    """The prompts that are answered or assumed, but for those that had only one answer."""
    asked = enumerate(asking.assumed.progress.asked)
    return [_Answered(at, prompt, answer) for at, (prompt, answer) in asked if forced_answer(prompt) is None]


def _told(number: int, answered: _Answered) -> str:
    prompt = answered.prompt
    answer = answered.answer
    if isinstance(prompt, Choice):
        result = next(option.label for option in prompt.options if option.key == answer)
    elif isinstance(answer, str):
        result = f"{answer}, by the GM's ruling"
    elif prompt.read:
        result = f"{answer} ({prompt.describe(answer)})"
    else:
        result = str(answer)
    return f"{number} · {prompt.title}: {result}"


def _roll_state(number: int, roll: Roll) -> RollState:
    return RollState(
        heading=f"{number} · {roll.title}, {roll.dice.bare}",
        title=roll.title,
        dice=str(roll.dice.bare),
        hint=f"{roll.hint}\nType what the dice show, or Enter to roll.".strip(),
        rulings=tuple((verdict.key, str(verdict.name).capitalize()) for verdict in roll.verdicts),
    )


def _choice_state(
    number: int, answered: _Answered, asking: PromptState, odds_after: OddsAfter | None
) -> ChoiceState:
    choice = answered.prompt
    assert isinstance(choice, Choice)
    before = asking.progress.given[: answered.index]
    odds = {
        option.key: odds_after((*before, GivenAnswer(choice.key, option.key)))
        for option in choice.options
        if odds_after and not option.unavailable
    }
    letters = letters_for(option.key for option in choice.options)
    options = tuple(
        OptionState(
            key=option.key,
            label=option.label,
            letter=letter,
            detail=option.detail,
            why_not=option.unavailable,
            taken=option.key == answered.answer,
            parts=bar_parts(odds[option.key].results) if option.key in odds else (),
            note=_note(option, odds.get(option.key)),
        )
        for option, letter in zip(choice.options, letters, strict=True)
        if not option.hidden
    )
    return ChoiceState(f"{number} · {choice.title}", options, legend_for(odds.values()))


def _note(option: Option, odds: Odds | None) -> str:
    # The heading and the button already say who cannot do what.
    if why_not := option.obstacle or option.unavailable:
        return why_not[0].upper() + why_not[1:]
    if odds is None:
        return option.detail
    return forecast(odds) or "Can do no harm"
