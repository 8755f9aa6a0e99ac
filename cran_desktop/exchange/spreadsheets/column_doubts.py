"""The questions about a table's columns: two for one field, names that are numbers, and tables side by side."""

import re
from functools import cache

from cran_desktop.exchange.spreadsheets.grids import (
    Grid,
    as_text,
    cell_at,
    column_letter,
    has_letters,
    quoted,
)
from cran_desktop.exchange.spreadsheets.headings import Headings
from cran_desktop.exchange.spreadsheets.matching import Matching, filled_columns, match_grid
from cran_desktop.exchange.spreadsheets.questions import Answers, Choice, Doubts, listed
from cran_desktop.exchange.spreadsheets.vocabulary import VAGUE_NAMES, squeezed

_CODE = re.compile(r"[A-Za-z]{0,3}[-#. ]?[0-9][-0-9.]*")
_MOST_CHOICES = 6


class ColumnDoubts:
    """Finds the questions from the headings alone, so that they stay in sight once they are answered."""

    def __init__(self, headings: Headings, grid: Grid, matching: Matching, doubts: Doubts) -> None:
        self._headings = headings
        self._doubts = doubts
        self._chosen = doubts.answers.columns
        self._read = matching.fields
        self._row = grid.headings(matching.header)
        self._guessed = match_grid(headings, grid, Answers(header=matching.header)).fields
        self._filled = filled_columns(grid, matching.header)
        self._cells = cache(lambda column: grid.column(column, matching.header))

    def ask(self) -> None:
        tables = self._tables()
        if len(tables) > 1:
            self._ask_which_table(tables)
        for table in tables:
            if not self._read.keys().isdisjoint(table):
                self._ask_which_columns(table)

    def _heading(self, column: int) -> str:
        return as_text(cell_at(self._row, column))

    def _named(self, column: int) -> str:
        heading = self._heading(column)
        return f"{column_letter(column)} {quoted(heading)}" if heading else column_letter(column)

    def _could_be(self, column: int) -> list[str]:
        return [meaning.field for meaning in self._headings.meanings(self._heading(column))]

    def _is_text(self, column: int) -> bool:
        """Whether most of its cells are words, and not numbers or codes."""
        cells = self._cells(column)
        words = sum(has_letters(cell) and not _CODE.fullmatch(as_text(cell)) for cell in cells)
        return 2 * words > len(cells)

    def _tables(self) -> list[list[int]]:
        """The columns of each table. Another begins after an empty column, with names and then numbers of its own."""
        blocks: list[list[int]] = []
        for column in range(len(self._row)):
            if self._heading(column) or column in self._filled:
                if not blocks or blocks[-1][-1] != column - 1:
                    blocks.append([])
                blocks[-1].append(column)
        tables = blocks[:1]
        for first, *rest in blocks[1:]:
            has_names = set(self._could_be(first)[:1]) <= {"name"} and self._is_text(first)
            has_fields = any(self._could_be(column) for column in rest)
            follows_table = sum(bool(self._could_be(column)) for column in tables[-1]) > 1
            if has_names and has_fields and follows_table:
                tables.append([first, *rest])
            else:
                tables[-1] += [first, *rest]
        return tables

    def _ask_which_table(self, tables: list[list[int]]) -> None:
        known = [
            column for table in tables for column in table if column == table[0] or self._could_be(column)
        ]
        spans = [f"{column_letter(table[0])}–{column_letter(table[-1])}" for table in tables]
        choices = []
        for table, span in zip(tables, spans, strict=True):
            columns = {column: "" for column in known if column not in table}
            if "name" not in self._headings.match_row(self._row, columns).values():
                columns[table[0]] = "name"
            choices.append(
                Choice(f"Columns {span}, from {quoted(self._heading(table[0]))}", Answers(columns=columns))
            )
        if not self._guessed.keys() <= set(tables[0]) and not any(map(self._rivals, self._guessed)):
            whole = {column: self._guessed.get(column, "") for column in known}
            choices.append(Choice("They are one table", Answers(columns=whole)))

        home = next(
            (table for table in tables if any(self._read.get(at) == "name" for at in table)), tables[0]
        )
        strays = self._read.keys() - self._chosen.keys() - set(home)
        is_open = bool(strays & set(known)) or self._chosen.keys().isdisjoint(known)
        text = f"Columns {listed(spans)} look like separate tables, side by side. Which is to be read?"
        self._doubts.ask("tables", text, choices, is_open)

    def _ask_which_columns(self, table: list[int]) -> None:
        """For each field that more than one of a table's columns could be."""
        guessed = {column: name for column, name in self._guessed.items() if column in table}
        outside = {column: "" for column in range(len(self._row)) if column not in table}
        if len(guessed) < len(self._guessed) or "name" not in guessed.values():
            guessed = self._headings.match_row(self._row, outside) | guessed
        for column, name in guessed.items():
            rivals = [at for at in self._rivals(column, guessed) if at in table]
            label = self._headings.fields[name].spec.label
            text = f"Columns {listed(map(self._named, sorted([column, *rivals])))} could each be the {label}. Which is?"
            if name == "name" and not rivals and self._has_no_names(column):
                rivals = [at for at in table if at not in guessed and self._is_text(at)]
                is_heading_sure = squeezed(self._heading(column)) == "name"
                if rivals or not (is_heading_sure or any(map(has_letters, self._cells(column)))):
                    example = quoted(self._cells(column)[0])
                    text = f"Column {self._named(column)} holds numbers, such as {example}. Which column has the names?"
                    self._ask_which_column(name, text, [*rivals[:_MOST_CHOICES], column])
            elif rivals:
                self._ask_which_column(name, text, sorted([column, *rivals]))

    def _rivals(self, column: int, guessed: dict[int, str] | None = None) -> list[int]:
        """The columns that are not read, could be the same field, and say something else."""
        fields = self._guessed if guessed is None else guessed
        name = fields[column]
        unread = self._filled - fields.keys()
        rivals = [
            at
            for at in sorted(unread)
            if name in self._could_be(at) and self._cells(at) != self._cells(column)
        ]
        if name == "name":
            return [
                at
                for at in rivals
                if self._is_text(at) and (self._is_vague(column) or not self._is_vague(at))
            ]
        return rivals

    def _is_vague(self, column: int) -> bool:
        return any(squeezed(self._heading(column)).endswith(word) for word in VAGUE_NAMES)

    def _has_no_names(self, column: int) -> bool:
        """Whether the column of names holds numbers. Under "Name" itself, a code such as M16 is a name."""
        cells = self._cells(column)
        if squeezed(self._heading(column)) == "name":
            return 2 * sum(map(has_letters, cells)) < len(cells)
        return bool(cells) and not self._is_text(column)

    def _ask_which_column(self, name: str, text: str, columns: list[int]) -> None:
        others_out = dict.fromkeys(columns, "")
        choices = [
            Choice(f"Column {self._named(at)}", Answers(columns=others_out | {at: name})) for at in columns
        ]
        undecided = [column for column in columns if column not in self._chosen]
        is_narrowed = len(undecided) <= 1 and undecided != columns
        is_open = name not in self._chosen.values() and not is_narrowed
        usual = ""
        spec = self._headings.fields[name].spec
        if spec.long:
            choices.append(
                Choice("All of them, one after another", Answers(columns=dict.fromkeys(columns, name)))
            )
            read = [column for column in columns if self._read.get(column) == name]
            # No number hangs on a second column of remarks, so it is pointed out and stops nothing.
            if is_open and read:
                is_open = False
                usual = choices[columns.index(read[0])].label
                named = listed(map(self._named, columns))
                letter = column_letter(read[0])
                self._doubts.note(name, f"Of columns {named}, only {letter} is read as the {spec.label}.")
        self._doubts.ask(f"column/{name}", text, choices, is_open, usual)
