"""The rows of a template's lists, each as a phrase such as "Arrows 20" or "Musician (Accordion)"."""

import re
from functools import partial
from typing import Any, get_args

from cran_desktop.exchange.spreadsheets.names import Names, choose
from cran_desktop.exchange.spreadsheets.phrases import Phrase, guarded
from cran_desktop.rules.model.fields import described_fields
from cran_desktop.rules.model.templates import TemplateRow

_WITH_NUMBER = re.compile(r"(.+?):? [×x+]? ?([0-9]{1,9})")
WITH_TEXT = re.compile(r'(.+?) ?\((".*"|[^()]*)\)')


def _write(row: TemplateRow, names: Names) -> str:
    which, detail = described_fields(type(row))
    key = getattr(row, which.name)
    name = names.name_of(key) if which.spec.refers else names.stats.get(key, key)
    value = getattr(row, detail.name)
    if detail.type is int:
        return f"{name} {value}"
    return f"{name} ({guarded(value)})" if value else name


def _read(row_type: type[TemplateRow], text: str, names: Names) -> TemplateRow:
    which, detail = described_fields(row_type)
    name = " ".join(text.split())
    values: dict[str, Any] = {}
    is_whole_name = which.spec.refers and names.knows(name, which.spec.refers)
    if not is_whole_name and (parts := (_WITH_NUMBER if detail.type is int else WITH_TEXT).fullmatch(name)):
        name = parts[1]
        values[detail.name] = int(parts[2]) if detail.type is int else parts[2].strip('"')
    if which.spec.refers:
        values[which.name] = names.id_of(name, which.spec.refers)
    else:
        values[which.name] = choose(name, {key: names.stats.get(key, key) for key in get_args(which.type)})
    return row_type(**values)


def row_phrases(*row_types: type[TemplateRow]) -> dict[type, Phrase]:
    """The phrase for each of these types of row."""
    return {row_type: Phrase(_write, partial(_read, row_type)) for row_type in row_types}
