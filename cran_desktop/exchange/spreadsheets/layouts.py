"""Tables as people lay them out, brought to one row for each entry and one column for each field."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, as_text, quoted
from cran_desktop.exchange.spreadsheets.headings import Headings
from cran_desktop.exchange.spreadsheets.prices import is_price
from cran_desktop.exchange.spreadsheets.questions import Answers, Choice, Doubts, rows_named
from cran_desktop.exchange.spreadsheets.shown_units import with_unit
from cran_desktop.exchange.spreadsheets.table import RULE, Table, join_cells
from cran_desktop.exchange.spreadsheets.units import bare_unit, coin_named, is_unit
from cran_desktop.exchange.spreadsheets.vocabulary import NOTHING
from cran_desktop.rules.core.quantities import UNITS
from cran_desktop.rules.model.fields import FieldSpec

Layout = Callable[[Table], None]  # A rule system's own further step for one of its lists.

_WIDE = 4  # Columns.
_TOTAL = re.compile(r"(grand |sub-?)?totals?( weight)?:?|sum:?", re.IGNORECASE)
_FIGURE = re.compile(r"\D?[-0-9.,' ]+(?: ?[a-z]{1,3})?", re.IGNORECASE)
_REMARK = re.compile(r"[#*†]+ |//|(notes?|source):|\*\*.+\*\*$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*[^\d\s#])[\s#]*\d{1,2}")
_OF_UNITS = re.compile(r"((\w+ )?(units?|coins?|currency|denomination))?", re.IGNORECASE)
_DICE_COUNT = re.compile(
    r"(number|no\.?|num\.?|#) ?(of )?(damage )?dice|(damage )?(dice|die) (count|number|#)|dice"
)
_DIE_SIZE = re.compile(r"(damage |dmg )?(die|(die|dice) (size|type|sides)|sides|faces)|damage|dmg")
_DICE_BONUS = re.compile(r"(damage|dmg) (bonus|mod|modifier)|plus|adds|\+")


def straightened(known: Headings, grid: Grid, header: int, doubts: Doubts, layout: Layout | None) -> Grid:
    """The grid with its headings in one row, each field in one column, and the rows that are no entries skipped."""
    left_out = doubts.answers.left_out
    if header < 0:
        return replace(grid, skipped=frozenset(index for index, is_out in left_out.items() if is_out))
    table = Table(known, grid, header, doubts)
    _join_second_heading_row(table)
    _skip_asides(table)
    _skip_subheadings(table)
    table.skipped = {index for index in table.skipped | left_out.keys() if left_out.get(index, True)}
    headings = list(table.headings)
    repeats = [index for index, row in enumerate(table.rows) if index > header and row == headings]
    for index in repeats:  # They would be taken for entries once the headings have changed.
        table.rows[index] = []
    _join_numbered_columns(table)
    _join_unit_columns(table)
    _join_dice(table)
    if layout:
        layout(table)
    return replace(grid, rows=table.rows, skipped=frozenset(table.skipped))


def _join_second_heading_row(table: Table) -> None:
    """Takes in a row of units, or the lower halves of headings such as "Max / range"."""
    index, row = next(table.body(), (0, []))
    texts = list(map(as_text, row))
    before = table.columns()
    if index != table.header + 1 or "name" not in before or texts[before["name"]]:
        return
    joined = [*table.headings, *[""] * (len(row) - len(table.headings))]
    has_unit = False
    for column, text in enumerate(texts):
        unit = bare_unit(text.strip("()[]"))
        if is_unit(unit) or unit == "%":
            joined[column] = f"{as_text(joined[column])} ({unit})"
            has_unit = True
        elif not RULE.fullmatch(text):
            # As a remark, unless it makes a known heading: a unit that is not known must not hide the column.
            whole = f"{as_text(joined[column])} {text}".strip()
            is_remark = column in before.values() and not table.known.meanings(whole)
            joined[column] = f"{as_text(joined[column])} ({text})" if is_remark else whole
    is_better = has_unit or table.known.count_known(joined) > len(before)
    if is_better and not any(map(str.isdigit, "".join(texts))):
        table.headings[:] = joined
        table.rows[index] = []


def _skip_asides(table: Table) -> None:
    """Empties drawn lines, and skips totals and footnotes."""
    has_several_columns = len(table.columns()) > 1
    for index, row in list(table.body()):
        first, *rest = (as_text(cell) for cell in row if cell != "")
        is_total = rest and _TOTAL.fullmatch(first) and all(map(_FIGURE.fullmatch, rest))
        is_remark = not rest and has_several_columns and _REMARK.match(first)
        if all(map(RULE.fullmatch, [first, *rest])):
            table.rows[index] = []
        elif is_total or is_remark:
            table.skipped.add(index)


def _skip_subheadings(table: Table) -> None:
    """Skips a lone cell above a full row where it cannot be an entry, and asks where it looks like either."""
    rows = dict(table.body())
    is_lone = {index: len(row) - row.count("") == 1 for index, row in rows.items()}
    lone = [index for index, below in pairwise(rows) if is_lone[index] and not is_lone[below]]
    specs = [table.known.fields[name].spec for name in table.columns()]
    needs_more = sum(spec.required for spec in specs) > 1
    emphasised = table.grid.emphasised & rows.keys()
    if needs_more and len(specs) >= _WIDE:
        table.skipped.update(lone)
    if not all(is_lone.values()) and all(is_lone[index] for index in emphasised):
        table.skipped.update(emphasised)

    lone = [index for index in lone if index not in table.skipped]
    empty_cells = len(lone) * (sum(not spec.long for spec in specs) - 1)
    if needs_more or not empty_cells:
        return
    texts = {index: as_text(next(cell for cell in row if cell != "")) for index, row in rows.items()}
    in_capitals = [index for index, text in texts.items() if text.isupper()]
    is_marked = any(texts[at].endswith(":") for at in lone) or (len(lone) > 1 and in_capitals == lone)
    opens_group = any(at - 1 not in rows for at in lone)
    if is_marked or (opens_group and empty_cells > 1):
        text = f"Only a name, such as {quoted(texts[lone[0]])}, stands in {rows_named(lone)}. Is that a subheading?"
        choices = (
            Choice("A subheading: leave it out", Answers(left_out=dict.fromkeys(lone, True))),
            Choice("An entry: take it in", Answers(left_out=dict.fromkeys(lone, False))),
        )
        table.doubts.ask("subheadings", text, choices, not table.doubts.answers.left_out.keys() >= set(lone))


def _join_numbered_columns(table: Table) -> None:
    """Makes one list of columns such as "Effect 1" and "Effect 2"."""
    groups: dict[str, list[int]] = {}
    for column, cell in enumerate(table.headings):
        if numbered := _NUMBERED.fullmatch(as_text(cell)[:100]):
            groups.setdefault(numbered[1], []).append(column)
    for heading, columns in groups.items():
        name = table.known.match_row(["name", heading]).get(1)
        if name and table.known.fields[name].default == () and name not in table.columns():
            for _, row in table.body():
                join_cells(row, columns, "; ".join(as_text(row[at]) for at in columns if row[at] != ""))
            join_cells(table.headings, columns, heading)


def _join_unit_columns(table: Table) -> None:
    """Makes "8 sp" of a number and the coin or unit that stands in a column of its own to the right."""
    fields = table.columns()
    for name, column in fields.items():
        beside = column + 1
        if beside >= len(table.headings) or beside in fields.values() or table.has_failed([column, beside]):
            continue
        if not _OF_UNITS.fullmatch(as_text(table.headings[beside])):
            continue
        rows = [row for _, row in table.body() if as_text(row[beside]).lower() not in {"", *NOTHING}]
        units = [bare_unit(as_text(row[beside])) for row in rows]
        spec = table.known.fields[name].spec
        if not rows or not all(_measures(unit, spec) for unit in units):
            continue
        for row, unit in zip(rows, units, strict=True):
            number = row[column]
            if not isinstance(number, str):
                row[column] = with_unit(number, unit)
            elif number.lower() not in {"", *NOTHING}:
                row[column] = f"{number} {unit}"
        for _, row in table.body():
            row[beside] = ""


def _measures(unit: str, spec: FieldSpec) -> bool:
    if is_price(spec):
        return bool(coin_named(unit))
    return unit in UNITS and UNITS[unit].base == spec.unit


def _join_dice(table: Table) -> None:
    """Makes "2d6+1" of columns for the number of dice, their sides and a bonus."""
    headings = [" ".join(as_text(cell).lower().split()) for cell in table.headings]
    count, size, bonus = (
        [column for column, heading in enumerate(headings) if pattern.fullmatch(heading)]
        for pattern in (_DICE_COUNT, _DIE_SIZE, _DICE_BONUS)
    )
    columns = [*size, *count, *bonus[:1]]
    if "damage" not in table.known.fields or len(count) != 1 or len(size) != 1 or table.has_failed(columns):
        return
    rows = [row for _, row in table.body()]
    # Under a plain "Damage", a bare number might be the damage itself.
    mark = "d" if headings[size[0]] in ("damage", "dmg") else "d?"
    joined = [_dice(mark, *(row[column] for column in columns)) for row in rows]
    if None not in joined:
        for row, dice in zip(rows, joined, strict=True):
            join_cells(row, columns, dice or "")
        join_cells(table.headings, columns, table.known.fields["damage"].spec.label)


def _dice(mark: str, *cells: Cell) -> str | None:
    """The dice that a row's sides, number and bonus make, or None if they are not those."""
    texts = ["" if as_text(cell).lower() in NOTHING else as_text(cell).lower() for cell in cells]
    size, count, bonus = [*texts, ""][:3]
    if not any(texts):
        return ""
    sides = re.fullmatch(rf"{mark}([0-9]+)", size)
    if not sides or not count.isdecimal():
        return None
    if bonus[:1].isdecimal():
        bonus = f"+{bonus}"
    return f"{count}d{sides[1]}{bonus}"
