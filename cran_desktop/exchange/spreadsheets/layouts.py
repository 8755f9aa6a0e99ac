"""Tables as people lay them out, brought to one row for each entry and one column for each field.

Every cell keeps its row and column, so a message still names the place in the GM's spreadsheet.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cran_desktop.exchange.spreadsheets.grids import Cell, Grid, as_text
from cran_desktop.exchange.spreadsheets.headings import list_fields, match_grid, match_row, split_unit
from cran_desktop.exchange.spreadsheets.names import same_name
from cran_desktop.exchange.spreadsheets.numbers import COINS, UNITS
from cran_desktop.exchange.spreadsheets.phrases import ANYONE
from cran_desktop.exchange.spreadsheets.vocabulary import DAMAGE_TYPES
from cran_desktop.rules.cran.entries import Spell, Task
from cran_desktop.rules.model.records import Entry

_WIDE = 4  # Columns.
_RULE = re.compile(r"[-–—=_:|`* ]*|```\w+")  # A line that is drawn with characters.
_TOTAL = re.compile(r"(grand |sub-?)?totals?( weight)?:?|sum:?", re.IGNORECASE)
_FIGURE = re.compile(r"\D?[-0-9.,' ]+(?: ?[a-z]{1,3})?", re.IGNORECASE)
_REMARK = re.compile(r"([#*†]+ |//|(notes?|source):)", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*[^\d\s#])[\s#]*\d{1,2}")
_TIME = re.compile(r"([0-9]+) ?([^\W\d]+)\.?")
_TYPED = re.compile(rf"(.*[0-9]),? \(?({'|'.join(DAMAGE_TYPES)})\)?", re.IGNORECASE)


def straightened(entry_type: type[Entry], grid: Grid) -> Grid:
    if match_grid(entry_type, grid).header < 0:
        return grid
    table = _Table(entry_type, grid)
    table.join_second_heading_row()
    table.join_numbered_columns()
    table.skip_asides()
    table.skip_subheadings()
    if entry_type is Task:
        table.gather_approaches()
    table.split("duration", "duration_unit", _TIME)
    table.split("damage", "damage_type", _TYPED)
    return replace(grid, rows=table.rows, skipped=frozenset(table.skipped))


class _Table:
    def __init__(self, entry_type: type[Entry], grid: Grid) -> None:
        self.entry_type = entry_type
        self.failed = grid.failed
        self.rows = [list(row) for row in grid.rows]
        self.top = match_grid(entry_type, grid).header
        self.headings = self.rows[self.top]
        self.skipped: set[int] = set()

    def columns(self, entry_type: type[Entry] | None = None) -> dict[str, int]:
        return {name: at for at, name in match_row(entry_type or self.entry_type, self.headings).items()}

    def body(self) -> Iterator[tuple[int, list[Cell]]]:
        """The rows that hold something, each at least as wide as the headings."""
        for index, row in enumerate(self.rows[self.top + 1 :], self.top + 1):
            if index not in self.skipped and row != self.headings and any(cell != "" for cell in row):
                row += [""] * (len(self.headings) - len(row))
                yield index, row

    def join_second_heading_row(self) -> None:
        """A row of units, or the lower halves of "Min / ST" and "Max / damage"."""
        index, row = next(self.body(), (0, []))
        texts = list(map(as_text, row))
        before = self.columns()
        if index != self.top + 1 or "name" not in before or texts[before["name"]]:
            return
        joined = [*self.headings, *[""] * (len(row) - len(self.headings))]
        has_unit = False
        for at, text in enumerate(texts):
            heading = as_text(joined[at])
            unit = text.strip("()[].").lower()
            if unit in UNITS or unit in COINS or unit in ("$", "£", "€", "%"):
                joined[at] = heading if split_unit(heading)[1] else f"{heading} ({unit})"
                has_unit = True
            elif not _RULE.fullmatch(text):
                joined[at] = f"{heading} {text}".strip()
        is_better = has_unit or len(match_row(self.entry_type, joined)) > len(before)
        if is_better and not any(letter.isdigit() for letter in "".join(texts)):
            self.headings[:] = joined
            self.rows[index] = []

    def join_numbered_columns(self) -> None:
        """Skill 1, Skill 2 and Skill 3 are one list."""
        groups: dict[str, list[int]] = {}
        for at, heading in enumerate(self.headings):
            if numbered := _NUMBERED.fullmatch(as_text(heading)[:100]):
                groups.setdefault(numbered[1], []).append(at)
        for heading, columns in groups.items():
            name = match_row(self.entry_type, ["name", heading]).get(1, "")
            field = self.entry_type.__dataclass_fields__.get(name)
            if field and field.default == () and name not in self.columns():
                for _, row in self.body():
                    self._put(row, columns, "; ".join(as_text(row[at]) for at in columns if row[at] != ""))
                self._put(self.headings, columns, heading)

    def skip_asides(self) -> None:
        """Drawn lines, totals and footnotes."""
        columns = self.columns()
        for index, row in list(self.body()):
            first, *rest = (as_text(cell) for cell in row if cell != "")
            is_total = rest and _TOTAL.fullmatch(first) and all(map(_FIGURE.fullmatch, rest))
            is_remark = not rest and len(columns) > 1 and _REMARK.match(first)
            if all(map(_RULE.fullmatch, [first, *rest])):
                self.rows[index] = []
            elif is_total or is_remark:
                self.skipped.add(index)

    def skip_subheadings(self) -> None:
        """A lone cell above a full row, in a wide table whose entries need more than a name."""
        fields = [one for one in list_fields(self.entry_type) if one.name in self.columns()]
        if len(fields) >= _WIDE and sum(one.spec.required for one in fields) > 1:
            filled = [(index, sum(cell != "" for cell in row)) for index, row in self.body()]
            self.skipped |= {index for (index, own), (_, below) in pairwise(filled) if own == 1 < below}

    def gather_approaches(self) -> None:
        """A task with a row for each skill, and columns for the difficulty and the minimum."""
        own = self.columns()
        of_spell = self.columns(Spell)
        extra = {name: of_spell[name] for name in ("difficulty", "minimum") if name in of_spell}
        if not extra or "name" not in own:
            return
        columns = [own["approaches"], *extra.values()] if "approaches" in own else list(extra.values())
        if any(at in columns for _, at in self.failed):
            return
        first_rows: dict[str, list[Cell]] = {}
        name = ""
        for index, row in list(self.body()):
            given = {
                key: as_text(row[at]) for key, at in extra.items() if not _RULE.fullmatch(as_text(row[at]))
            }
            how = f"({given.get('difficulty', 'average')}, minimum {given.get('minimum', 0)})"
            skills = re.split("[;,\n]", as_text(row[own["approaches"]]) if "approaches" in own else "")
            phrases = [f"{one.strip()} {how}" for one in skills if not _RULE.fullmatch(one)]
            self._put(row, columns, "; ".join(phrases or [f"{ANYONE} {how}"]))
            name = same_name(as_text(row[own["name"]])) or name
            first = first_rows.setdefault(name, row)
            others = (at for at in own.values() if at not in (own["name"], columns[0]))
            if first is not row and all(row[at] in ("", first[at]) for at in others):
                first[columns[0]] = f"{first[columns[0]]}; {row[columns[0]]}"
                self.rows[index] = []
        self._put(self.headings, columns, "Skills")

    def split(self, name: str, second: str, pair: re.Pattern[str]) -> None:
        """Where one cell holds two fields, such as "10 minutes", the second gets a column after the last."""
        columns = self.columns()
        width = len(self.headings)
        labels = {one.name: one.spec.label for one in list_fields(self.entry_type)}
        if name not in columns or second in columns or second not in labels:
            return
        at = columns[name]
        rows = [row for _, row in self.body()]
        usual = split_unit(as_text(self.headings[at]))[1]
        usual = usual if pair.fullmatch(f"1 {usual}") else ""
        pairs = [pair.fullmatch(as_text(row[at])[:100]) for row in rows]
        if (usual or any(pairs)) and not any(cell != "" for row in rows for cell in row[width:]):
            for row, found in zip(rows, pairs, strict=True):
                row[at], second_value = (found[1], found[2]) if found else (row[at], usual)
                row[width:] = [second_value]
            self.headings[at] = labels[name]
            self.headings.append(labels[second])

    @staticmethod
    def _put(row: list[Cell], columns: list[int], text: str) -> None:
        """Into the first of the columns, and empties the others."""
        for at in columns:
            row[at] = text if at == columns[0] else ""
