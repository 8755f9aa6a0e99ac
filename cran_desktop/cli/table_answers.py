"""The flags of `cran table` that answer what the import's preview would ask."""

import re
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from cran_desktop.exchange.spreadsheets.grids import MAX_COLUMNS, column_index, column_letter
from cran_desktop.exchange.spreadsheets.list_format import ListFormat
from cran_desktop.exchange.spreadsheets.prices import coin_key
from cran_desktop.exchange.spreadsheets.questions import Answers, Question
from cran_desktop.exchange.spreadsheets.units import bare_unit
from cran_desktop.exchange.spreadsheets.vocabulary import squeezed

_MARKS = {"point": ".", "comma": ","}
_NO_FIELD = "none"


def add_answer_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "answers", "For a table that is in doubt. The refusal says which to give."
    )
    for flag, read, shape, about in (
        ("--column", _pair, "LETTER=FIELD", f"which field a column is, or {_NO_FIELD}: B=price"),
        ("--coin", _pair, "COIN=WORTH", "what a coin is worth in the campaign's money: sp=0.1"),
        ("--unit", _pair, "UNIT=SIZE", "how much one of an unknown unit is: hexes=1.5"),
    ):
        group.add_argument(flag, type=read, action="append", default=[], metavar=shape, help=about)
    group.add_argument(
        "--decimal", choices=_MARKS, help="the decimal mark, where a number such as 1,250 could have either"
    )
    for flag, about in (
        ("--leave-out", "rows that are no entries: 3,5"),
        ("--keep", "rows that are entries"),
    ):
        group.add_argument(flag, type=_rows, action="extend", default=[], metavar="ROWS", help=about)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name.strip() or not value.strip():
        raise ArgumentTypeError(f"“{text}” needs something on both sides of an =")
    return name.strip(), value.strip()


def _rows(text: str) -> list[int]:
    numbers = text.replace(" ", "").split(",")
    if not all(re.fullmatch("[1-9][0-9]{0,8}", number) for number in numbers):
        raise ArgumentTypeError(f"“{text}” is not row numbers, such as 3,5")
    return [int(number) - 1 for number in numbers]


def answers_in(arguments: Namespace, list_format: ListFormat) -> Answers:
    """What the flags say. One that names no column or no field is wrong usage."""
    fields = {
        squeezed(text): name for name, one in list_format.fields.items() for text in (one.spec.label, name)
    }
    fields[_NO_FIELD] = ""
    columns = {}
    for letters, field in arguments.column:
        if not re.fullmatch("[A-Za-z]{1,2}", letters) or column_index(letters) >= MAX_COLUMNS:
            arguments.wrong_usage(f"“{letters}” is not a column's letter, such as B.")
        if squeezed(field) not in fields:
            arguments.wrong_usage(f"“{field}” is not one of: {', '.join(list_format.fields)}, {_NO_FIELD}.")
        columns[column_index(letters)] = fields[squeezed(field)]
    worths = {coin_key(coin): worth for coin, worth in arguments.coin}
    worths |= {bare_unit(unit): size for unit, size in arguments.unit}
    return Answers(
        columns=columns,
        left_out=dict.fromkeys(arguments.leave_out, True) | dict.fromkeys(arguments.keep, False),
        decimal_mark=_MARKS.get(arguments.decimal, ""),
        worths=worths,
    )


def asked(question: Question) -> list[str]:
    """An open question as lines, with the flags that would answer it."""
    if question.choices:
        return [
            question.text,
            *(f"  {choice.label}: {_flags(choice.answers)}" for choice in question.choices),
        ]
    flag = "--coin" if question.is_coin else "--unit"
    answer = shlex.quote(f"{question.unit}=NUMBER")
    problem = f"“{question.answer}” will not do. {question.problem} " if question.problem else ""
    return [question.text, f"  {problem}Say it with {flag} {answer}"]


def _flags(answers: Answers) -> str:
    flags = [
        f"--column {column_letter(at)}={name or _NO_FIELD}" for at, name in sorted(answers.columns.items())
    ]
    flags += [f"--decimal {word}" for word, mark in _MARKS.items() if mark == answers.decimal_mark]
    for flag, is_out in (("--leave-out", True), ("--keep", False)):
        if rows := [str(index + 1) for index, said in answers.left_out.items() if said == is_out]:
            flags.append(f"{flag} {','.join(rows)}")
    return " ".join(flags)
