"""Editors for the fields that hold a list: effects, a task's skills, a style's weapons, and the like."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, get_args, get_origin

from PySide6.QtWidgets import QWidget

from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.cran.entries import Approach
from cran_desktop.rules.d100.entries import Career, Grant
from cran_desktop.rules.model.effects import Modifier
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    BoundLine,
    Changed,
    Choices,
    Editor,
    Popover,
    ReferenceChips,
    Row,
    SearchBox,
    SimpleTable,
    attempt,
    button,
    combo,
    fill_combo,
    guarded,
    label,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign.editable_rows import EditableRow, EditableRows

Options = Callable[[], Iterable[tuple[Any, str]]]
_TYPED = ("DR", "immunity")  # The effects that can be against one type of damage.


def _choice(name: str, options: Options, changed: Changed) -> Editor:
    box = combo(name)
    box.activated.connect(guarded(box, changed))
    return Editor(box, box.currentData, lambda value: fill_combo(box, options(), value), wide=True)


def _number(field: DescribedField, changed: Changed, prefix: str = "") -> Editor:
    box = spin(field.spec.label, int(field.spec.low), int(field.spec.high))
    box.setPrefix(prefix)
    box.setFixedWidth(scaled(84 if prefix else 68))
    box.valueChanged.connect(guarded(box, changed))
    return Editor(box, box.value, partial(show_value, box))


def _text(name: str, changed: Changed, placeholder: str) -> Editor:
    line = BoundLine(name, lambda _: changed(), placeholder)
    return Editor(line, lambda: line.text().strip(), line.show_text, wide=True)


def _record_line(
    record_type: type, parts: dict[str, Editor], shows: Callable[[Any], dict[str, bool]]
) -> EditableRow:
    """`shows` says, for a record, which of the parts that are not always there have a meaning."""

    def write(record: Any) -> None:
        for name, part in parts.items():
            part.write(getattr(record, name))
            part.widget.setVisible(shows(record).get(name, True))

    def read() -> Any:
        values = {name: part.read() for name, part in parts.items()}
        unused = {name for name, is_shown in shows(record_type(**values)).items() if not is_shown}
        return record_type(**{name: value for name, value in values.items() if name not in unused})

    return EditableRow(list(parts.values()), read, write)


class ListEditors:
    """Makes the editors that a RecordForm has none of its own for."""

    def __init__(self, workspace: Workspace, choices: Choices) -> None:
        self._workspace = workspace
        self._choices = choices

    def of(self, entry_type: type) -> dict[str, Callable[[Changed], Editor]]:
        by_item = {Modifier: self._effects, Approach: self._approaches, Grant: self._grants}
        by_item[str] = self._career_skills if entry_type is Career else self._references
        found: dict[str, Callable[[Changed], Editor]] = {}
        for field in described_fields(entry_type):
            arguments = get_args(field.type)
            choices = get_args(arguments[0]) if type(None) in arguments else arguments
            if get_origin(field.type) is tuple and arguments[0] in by_item:
                found[field.name] = partial(by_item[arguments[0]], field)
            elif choices and set(choices) <= set(self._workspace.system.stats):
                found[field.name] = partial(self._stat, field, choices)
        return found

    def _referred(self, field: DescribedField) -> list[tuple[str, str]]:
        found = (choice for kind in field.spec.refers for choice in self._choices(kind))
        return sorted(found, key=lambda choice: choice[1].casefold())

    def _first(self, field: DescribedField, taken: Iterable[str]) -> str:
        options = [key for key, _ in self._referred(field)]
        if not options:
            raise Refusal("There are no skills yet. Add one to that list first.")
        return next(iter([key for key in options if key not in {*taken}] or options))

    def _stat(self, field: DescribedField, keys: tuple[str, ...], changed: Changed) -> Editor:
        """An attribute or a characteristic, under the name that the campaign gives it."""
        box = combo(field.spec.label)
        box.activated.connect(guarded(box, changed))

        def write(value: str | None) -> None:
            labels: dict[str | None, str] = {None: "nothing"} if field.default is None else {}
            labels.update(Names(self._workspace.system, self._workspace.campaign).labels(keys).items())
            labels.setdefault(value, f"{value} (not in play)")
            fill_combo(box, labels.items(), value)

        return Editor(box, box.currentData, write)

    def _effects(self, field: DescribedField, changed: Changed) -> Editor:
        def line() -> EditableRow:
            stats = self._workspace.system.stat_names(self._workspace.campaign)
            parts = {
                "stat": _choice("Changes", stats.items, changed),
                "amount": _number(described_fields(Modifier)[1], changed),
                "damage_type": _text("Against", changed, "all damage, or fire…"),
            }
            return _record_line(
                Modifier,
                parts,
                lambda one: {"amount": one.stat != "immunity", "damage_type": one.stat in _TYPED},
            )

        first = self._workspace.system.stats[0]
        return EditableRows("effect", line, lambda _: Modifier(stat=first, amount=1), changed).editor()

    def _approaches(self, field: DescribedField, changed: Changed) -> Editor:
        skill, difficulty, minimum = described_fields(Approach)

        def line() -> EditableRow:
            parts = {
                "skill": _choice("Skill", lambda: [("", "Anyone"), *self._referred(skill)], changed),
                "difficulty": _choice(
                    "Difficulty", lambda: [(one, one) for one in get_args(difficulty.type)], changed
                ),
                "minimum": _number(minimum, changed, "min "),
            }
            parts["difficulty"].widget.setFixedWidth(scaled(96))
            return _record_line(Approach, parts, lambda one: {"minimum": bool(one.skill or one.minimum)})

        return EditableRows("skill", line, lambda _: Approach(), changed).editor()

    def _grants(self, field: DescribedField, changed: Changed) -> Editor:
        skill, _, points = described_fields(Grant)

        def has_speciality(grant: Grant) -> dict[str, bool]:
            entry = self._workspace.campaign.entries.get(grant.skill)
            return {"speciality": getattr(entry, "specialised", bool(grant.speciality))}

        def line() -> EditableRow:
            parts = {
                "skill": _choice("Skill", partial(self._referred, skill), changed),
                "speciality": _text("Speciality", changed, "player’s choice"),
                "points": _number(points, changed),
            }
            return _record_line(Grant, parts, has_speciality)

        def new(held: list[Grant]) -> Grant:
            return Grant(skill=self._first(skill, [one.skill for one in held]))

        return EditableRows("skill", line, new, changed).editor()

    def _career_skills(self, field: DescribedField, changed: Changed) -> Editor:
        def line() -> EditableRow:
            skill = _choice("Skill", partial(self._referred, field), changed)
            return EditableRow([skill], skill.read, skill.write)

        def gain(index: int) -> str:
            gains = list(self._workspace.campaign.table("term_points").values())
            return signed(gains[index] if index < len(gains) else 0)

        return EditableRows("skill", line, partial(self._first, field), changed, rank=gain).editor()

    def _references(self, field: DescribedField, changed: Changed) -> Editor:
        chips = ReferenceChips(field.spec.label, partial(self._referred, field), changed)

        def offer() -> None:
            _pick(add, field.spec.label, self._referred(field), chips.held, chips.toggle)

        add = button("+ Add", offer, name=f"Add to {field.spec.label}")
        chips.add_extra(add)
        return chips.editor()


def _pick(
    anchor: QWidget,
    title: str,
    options: list[tuple[str, str]],
    held: list[str],
    toggle: Callable[[str], None],
) -> None:
    """Stays open, so that several can be ticked."""
    popover = Popover(anchor, title)
    search = SearchBox()
    table = SimpleTable(
        "Choices", ["", ""], stretch=1, empty_text="There are none. Add some to their own list first."
    )
    table.setFixedSize(scaled(260), scaled(240))

    def fill() -> None:
        table.set_rows(
            Row(key, ["✓" if key in held else "", name]) for key, name in options if search.matches(name)
        )

    def tick(key: str) -> None:
        attempt(anchor, partial(toggle, key))
        fill()

    search.textChanged.connect(fill)
    search.returnPressed.connect(lambda: tick(table.rows[0].key) if table.rows else None)
    table.clicked.connect(lambda index: tick(table.rows[index.row()].key))
    table.opened.connect(tick)
    for widget in (search, table, label("Click or press Enter to tick. Escape closes.", "small")):
        popover.body.addWidget(widget)
    fill()
    popover.open()
