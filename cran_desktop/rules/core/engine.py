"""The engine. An action is a generator that reads like its rule and yields the choices and rolls it needs.

The table, an encounter file, tactics and exact odds differ only in how they answer.
"""

from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from typing import Generic, ParamSpec, TypeVar, cast

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message

P = ParamSpec("P")
T = TypeVar("T")
MAX_RULED_DIGITS = 6


@dataclass(frozen=True)
class Option:
    """Something that can be chosen. `unavailable` is a sentence on why it cannot, and `obstacle` just the cause."""

    key: str
    label: str
    detail: str = ""
    unavailable: str = ""
    obstacle: str = ""
    hidden: bool = False  # Not offered at the table, since it is nothing that they could ever use.
    folded: bool = False  # Seldom wanted, so it is in a menu and not in sight.
    once: bool = False  # Spent by being used, so that it is not offered again as the usual choice.


@dataclass(frozen=True)
class Choice:
    """A prompt to choose an option. `who` is the id of the character who chooses.

    `best` is what they take when left to the app.
    """

    key: str
    who: str
    title: str
    options: tuple[Option, ...]
    best: str

    def check(self, answer: "Answer") -> None:
        """Raises Refusal unless the answer is the key of an option that is available."""
        option = next((option for option in self.options if option.key == answer), None)
        if option is None:
            keys = ", ".join(option.key for option in self.options)
            raise Refusal(f"“{answer}” is not a {self.key}: choose from {keys}.")
        if option.unavailable:
            raise Refusal(option.unavailable)


@dataclass(frozen=True)
class Verdict:
    """One way that a roll can turn out. Its key is what is stored, and what the GM types to rule it."""

    key: str
    name: Message


FAILURE = Verdict("failure", message("verdict.failure", "failure"))
SUCCESS = Verdict("success", message("verdict.success", "success"))
MISS = Verdict("miss", message("verdict.miss", "miss"))
HIT = Verdict("hit", message("verdict.hit", "hit"))


def ruled(verdict: Verdict) -> Message:
    """What stands in the log in place of the arithmetic, when the GM has decided a roll."""
    return message("verdict.ruled", "the GM rules: {verdict}", verdict=verdict.name)


@dataclass(frozen=True)
class Roll:
    """A prompt to roll dice. It is answered with the sum of the dice, or with the GM's ruling as text.

    Where only a verdict matters, `read` gives it for each total and a ruling is the key of one of
    `verdicts`. `margin` is for a roll where it also matters by how much.
    Otherwise a ruling is the final amount, and totals with the same `effect` differ only in what the log says.
    An `idle` roll can change nothing, so the table skips it. A `decisive` one ends its action, and its total alone
    gives the verdict, damage and marks, whatever was rolled before. Odds then follow each total only once.
    All ways that come to rolls with the same `junction` go on alike, so odds follow only one of them. Where rolls add
    up, `leads_to` gives the junction that follows each total, which saves playing the action to find it.
    """

    key: str
    who: str
    title: str
    dice: Dice
    hint: str = ""
    read: Callable[[int], Verdict] | None = None
    verdicts: tuple[Verdict, ...] = ()
    idle: bool = False
    effect: Callable[[int], object] | None = None
    margin: Callable[[int], int | None] | None = None
    decisive: bool = False
    leads_to: Callable[[int], Hashable] | None = None
    junction: Hashable = None

    def check(self, answer: "Answer") -> None:
        """Raises Refusal unless the answer is a total that the dice can give, or a ruling that suits this roll."""
        if isinstance(answer, int):
            totals = self.dice.totals
            if answer not in totals:
                span = f"{plain(totals[0])} to {plain(totals[-1])}"
                raise Refusal(f"{self.dice.bare} cannot give {answer}: it gives {span}.")
        elif self.read:
            keys = [verdict.key for verdict in self.verdicts]
            if answer not in keys:
                raise Refusal(f"“{answer}” is not a result of this roll: choose from {', '.join(keys)}.")
        elif not answer.isdecimal() or len(answer) > MAX_RULED_DIGITS:
            raise Refusal(f"“{answer}” is not an amount: give a whole number from 0 to 999,999.")

    def verdict(self, answer: "Answer") -> Verdict:
        """What an answer comes to, for a roll that has verdicts."""
        if self.read and isinstance(answer, int):
            return self.read(answer)
        return next(verdict for verdict in self.verdicts if verdict.key == answer)

    def describe(self, total: int) -> Message:
        """The verdict on a total, with its margin where that counts."""
        name = self.verdict(total).name
        margin = self.margin(total) if self.margin else None
        if margin is None:
            return name
        return message("verdict.by_margin", "{verdict} by {margin}", verdict=name, margin=margin)

    @cached_by_identity
    def distinct_totals(self) -> tuple[tuple[int, int], ...]:
        """Each run of totals that lead the same way, in order: its first total, and in how many ways it comes up."""
        weights = self.dice.weights
        read = self.margin or self.effect or self.read
        if self.idle:
            return ((self.dice.totals[0], sum(weights.values())),)
        if read is None:
            return tuple(weights.items())
        alike = (list(totals) for _, totals in groupby(weights, read))
        return tuple((totals[0], sum(weights[total] for total in totals)) for totals in alike)


Prompt = Choice | Roll
Answer = int | str
Action = Generator[Prompt, Answer, T]


@dataclass(frozen=True)
class GivenAnswer:
    """An answer as it is stored, with the key of the prompt that it was for."""

    key: str
    answer: Answer


@dataclass(frozen=True)
class Progress(Generic[T]):
    """How far an action came: to a `prompt` that is still open, or to its `result`."""

    asked: tuple[tuple[Prompt, Answer], ...]
    prompt: Prompt | None = None
    result: T | None = None

    @property
    def given(self) -> tuple[GivenAnswer, ...]:
        """The answers so far, as they are stored."""
        return tuple(GivenAnswer(prompt.key, answer) for prompt, answer in self.asked)


def forced_answer(prompt: Prompt) -> Answer | None:
    """The answer to a prompt that is not worth asking, or None if it is: an idle roll, or a choice of one."""
    if isinstance(prompt, Roll):
        totals = prompt.dice.totals
        return totals[0] if prompt.idle or len(totals) == 1 else None
    open_options = [option.key for option in prompt.options if not option.unavailable]
    return open_options[0] if len(open_options) == 1 else None


def automatic_answer(prompt: Prompt, random: Random) -> Answer:
    """The answer when a prompt is left to the app: a roll of the dice, or the best choice."""
    return prompt.dice.roll(random) if isinstance(prompt, Roll) else prompt.best


def run(
    action: Action[T],
    given: Sequence[GivenAnswer] = (),
    answer_for: Callable[[Prompt], Answer | None] = forced_answer,
) -> Progress[T]:
    """Play an action from its start: first the stored answers, then `answer_for` until it has none.

    A sheet may have been edited since the answers were given, so they count only while they still fit.
    """
    asked: list[tuple[Prompt, Answer]] = []
    stored = list(given)
    try:
        prompt = next(action)
        while True:
            if stored and not _fits(prompt, stored[0]):
                stored = []
            answer = stored.pop(0).answer if stored else answer_for(prompt)
            if answer is None:
                return Progress(tuple(asked), prompt=prompt)
            prompt.check(answer)
            asked.append((prompt, answer))
            prompt = action.send(answer)
    except StopIteration as finished:
        return Progress(tuple(asked), result=finished.value)


def result_of(action: Action[T], answer_for: Callable[[Prompt], Answer | None] = forced_answer) -> T:
    """The result of an action that nobody is asked about. `answer_for` must answer all its prompts."""
    result = run(action, (), answer_for).result
    assert result is not None
    return result


def resume(action: Action[T], answers: Sequence[Answer]) -> Prompt:
    """The prompt that follows answers already known to fit. Raises StopIteration if the action ends."""
    prompt = next(action)
    for answer in answers:
        prompt = action.send(answer)
    return prompt


def from_junction(junction: Hashable, rest: Action[T]) -> Action[T]:
    """The rest of an action, which goes alike however it was come to. Its first roll gets the `junction`."""
    try:
        prompt = next(rest)
        if isinstance(prompt, Roll) and prompt.junction is None:
            prompt = replace(prompt, junction=junction)
        while True:
            prompt = rest.send((yield prompt))
    except StopIteration as finished:
        return cast(T, finished.value)


def with_known_answers(
    action: Action[T], known: Mapping[str, Answer]
) -> Action[tuple[T, list[tuple[Prompt, Answer]]]]:
    """The action without the prompts whose answers are `known` by title. It also gives what else it asked."""
    asked: list[tuple[Prompt, Answer]] = []
    try:
        prompt = next(action)
        while True:
            answer = known.get(prompt.title)
            if answer is None:
                answer = yield prompt
                asked.append((prompt, answer))
            prompt = action.send(answer)
    except StopIteration as finished:
        return finished.value, asked


def cached_action(start: Callable[P, Action[T]]) -> Callable[P, Action[T]]:
    """`cached_by_identity` for a part of an action: what follows each series of answers is worked out once."""

    @cached_by_identity
    def cache_for(*args: P.args, **named: P.kwargs) -> dict[tuple[Answer, ...], Progress[T]]:
        return {}

    def replay(*args: P.args, **named: P.kwargs) -> Action[T]:
        cache = cache_for(*args, **named)
        answers: tuple[Answer, ...] = ()
        while True:
            reached = cache.get(answers)
            if reached is None:
                try:
                    reached = Progress((), prompt=resume(start(*args, **named), answers))
                except StopIteration as finished:
                    reached = Progress((), result=finished.value)
                cache[answers] = reached
            if reached.prompt is None:
                return cast(T, reached.result)
            answer = yield reached.prompt
            answers = (*answers, answer)

    return replay


def _fits(prompt: Prompt, given: GivenAnswer) -> bool:
    """Whether a stored answer was given to this prompt, and is still allowed."""
    try:
        prompt.check(given.answer)
    except Refusal:
        return False
    return prompt.key == given.key


def read_typed(roll: Roll, text: str) -> Answer:
    """What someone typed for a roll: a total, the dice one by one ("4+2+6"), or "=" and a ruling."""
    typed = text.strip().replace("−", "-")
    answer: Answer
    if typed.startswith("="):
        answer = typed[1:].strip().lower()
    elif typed == "00" and roll.dice.totals[-1] == 100:
        answer = 100
    else:
        try:
            numbers = [int(one) for one in typed.replace("+", " ").split()]
        except ValueError:
            numbers = []
        if not _make_one_throw(numbers, roll.dice):
            raise Refusal(f"“{text}” is not a roll: type the total of {roll.dice.bare} as a number.")
        answer = sum(numbers)
    roll.check(answer)
    return answer


def _make_one_throw(numbers: list[int], dice: Dice) -> bool:
    """Whether they are a total, or a number for each die. Added up, "4 7" for a d100 would be 11 and not 47."""
    if dice.groups == ((1, 100),) and len(numbers) == 2:
        tens, units = numbers
        return tens % 10 == 0 and 0 <= units <= 9
    return bool(numbers) and len(numbers) in (1, sum(abs(count) for count, _ in dice.groups))
