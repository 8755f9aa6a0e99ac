"""What is in doubt about a table, and the GM's answers. The preview asks, and `cran table` refuses."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from cran_desktop.exchange.spreadsheets.grids import column_letter
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.quantities import UNITS, converted, parse_quantity

_LISTED = 8


@dataclass(frozen=True)
class Answers:
    """All that the GM has said about a table. Rows and columns count from 0."""

    header: int | None = None  # The row of the headings, or -1 for none.
    columns: Mapping[int, str] = field(default_factory=dict)  # A field's name, or "" to leave the column out.
    left_out: Mapping[int, bool] = field(default_factory=dict)  # By row.
    decimal_mark: str = ""
    worths: Mapping[str, str] = field(default_factory=dict)  # What one of a unit or coin comes to, as typed.

    def plus(self, later: "Answers") -> "Answers":
        """These answers, overruled by later ones."""
        return Answers(
            self.header if later.header is None else later.header,
            {**self.columns, **later.columns},
            {**self.left_out, **later.left_out},
            later.decimal_mark or self.decimal_mark,
            {**self.worths, **later.worths},
        )


@dataclass(frozen=True)
class Choice:
    """One way to settle a question."""

    label: str
    answers: Answers


@dataclass(frozen=True)
class Question:
    """A doubt, which one of its `choices` settles. With none, it asks what one `unit` comes to in the `base` unit.

    `answer` is the label of the choice that was made, or the worth as typed, and `problem` says why that will not do.
    """

    key: str
    text: str
    choices: tuple[Choice, ...] = ()
    unit: str = ""
    base: str = ""
    is_coin: bool = False
    answer: str = ""
    problem: str = ""
    is_open: bool = True


class Undecided(Exception):
    """A cell cannot be read until a question is answered."""


class Doubts:
    """Gathers the questions that reading a table raises, each once, and the notes on what was read loosely."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.questions: dict[str, Question] = {}
        self.notes: dict[str, str] = {}

    def note(self, key: str, text: str) -> None:
        self.notes.setdefault(key, text)

    def note_remark(self, column: int, remark: str, label: str) -> None:
        """Notes that part of a heading made no difference."""
        letter = column_letter(column)
        self.note(
            f"heading/{letter}", f"Column {letter} is read as the {label}, whatever “{remark}” means there."
        )

    def ask(self, key: str, text: str, choices: Iterable[Choice], is_open: bool, usual: str = "") -> None:
        """Puts a question with choices. A settled one is kept too, so that its answer can be changed.

        `usual` is the label of the choice that holds until one is made.
        """
        if key not in self.questions:
            choices = tuple(choices)
            made = (one.label for one in choices if self.answers.plus(one.answers) == self.answers)
            self.questions[key] = Question(key, text, choices, answer=next(made, usual), is_open=is_open)

    def worth(
        self, unit: str, text: str, base: str = "", is_coin: bool = False, usual: str = ""
    ) -> float | None:
        """What one of a unit or coin comes to, or None until the GM has said. `usual` is the answer until then."""
        typed = self.answers.worths.get(unit, usual).strip()
        question = Question(f"worth/{unit}", text, unit=unit, base=base, is_coin=is_coin, answer=typed)
        worth = None
        try:
            worth = read_worth(typed, base) if typed else None
        except Refusal as refusal:
            question = replace(question, problem=str(refusal))
        self.questions.setdefault(question.key, replace(question, is_open=worth is None))
        return worth


def read_worth(text: str, base: str = "") -> float:
    """A typed worth, such as "0.1", "1/240" or "5 ft", in the `base` unit. Raises Refusal."""
    if re.fullmatch("[1-9][0-9]{0,8}/[1-9][0-9]{0,8}", text):
        return float(Fraction(text))
    quantity = parse_quantity(text)
    if quantity is None or quantity.prefix or quantity.number() <= 0:
        raise Refusal("Give a number above 0, such as 1.5 or 1/20.")
    converted(1, quantity.unit, base)  # Refuses the wrong unit. Its rounding would be too coarse for a rate.
    return quantity.number() * (UNITS[quantity.unit].size if quantity.unit in UNITS else 1)


def listed(items: Iterable[str], last: str = "and") -> str:
    """A few things in a sentence: "a, b and c", or the first of many and how many more."""
    items = list(items)
    if len(items) > _LISTED:
        items[_LISTED - 1 :] = [f"{len(items) - _LISTED + 1:,} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def rows_named(indexes: Iterable[int]) -> str:
    """Such as "row 3", or "rows 3 and 5"."""
    numbers = [str(index + 1) for index in sorted(indexes)]
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers)}"
