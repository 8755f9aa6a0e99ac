"""Editors for the fields that hold a list: effects, and references to other entries."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args, get_origin

from PySide6.QtWidgets import QWidget

from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.effects import Effect, Modifier, ResistanceRoll, TurnEffect
from cran_desktop.rules.model.fields import DescribedField, described_fields
from cran_desktop.rules.model.templates import TemplateRow
from cran_desktop.viewmodels.campaign.effect_form import EACH_TURN, EffectForm
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    Changed,
    Choices,
    Editor,
    Popover,
    ReferenceChips,
    Row,
    SearchBox,
    SearchList,
    SimpleTable,
    attempt,
    button,
    combo,
    fill_combo,
    guarded,
    label,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.entry_editors.area_editor import area_editor
from cran_desktop.views.shared.entry_editors.editable_rows import EditableRow, EditableRows
from cran_desktop.views.shared.entry_editors.effects_editor import effects_editor, roll_editor
from cran_desktop.views.shared.entry_editors.parts import (
    choice_editor,
    number_editor,
    record_line,
    text_editor,
)

MakeEditor = Callable[[DescribedField, Changed], Editor]


class ListEditors:
    """Makes the editors that a RecordForm has none of its own for. A system's subclass adds to `for_list`."""

    typed_stats: tuple[str, ...] = ()  # Those whose effects can be against one type of damage.

    def __init__(self, workspace: Workspace, choices: Choices) -> None:
        self._workspace = workspace
        self._choices = choices

    def of(self, entry_type: type) -> dict[str, Callable[[Changed], Editor]]:
        """What makes the editor of each field that needs one, by the field's name."""
        found: dict[str, Callable[[Changed], Editor]] = {}
        for field in described_fields(entry_type):
            arguments = get_args(field.type)
            choices = get_args(arguments[0]) if type(None) in arguments else arguments
            if get_origin(field.type) is tuple and (make := self.for_list(entry_type, arguments[0])):
                found[field.name] = partial(make, field)
            elif Area in arguments:
                resistance = partial(roll_editor, self._workspace, name="Resisted by", none="No roll")
                found[field.name] = partial(area_editor, self._for_zones, resistance)
            elif ResistanceRoll in arguments:
                found[field.name] = partial(
                    roll_editor, self._workspace, name=field.spec.label, none="No roll"
                )
            elif choices and set(choices) <= set(self._workspace.system.stats):
                found[field.name] = partial(self._stat, field, choices)
        return found

    def for_list(self, entry_type: type, item_type: type) -> MakeEditor | None:
        """What makes the editor for a list of such items, if there is one."""
        if item_type is Modifier:
            return self._modifiers
        if item_type in (Effect, TurnEffect):
            return partial(self._effects, item_type == TurnEffect)
        if isinstance(item_type, type) and issubclass(item_type, TemplateRow):
            return partial(self._template_rows, item_type)
        return self._references if item_type is str else None

    def _referred(self, field: DescribedField) -> list[tuple[str, str]]:
        found = (choice for kind in field.spec.refers for choice in self._choices(kind))
        return sorted(found, key=lambda choice: choice[1].casefold())

    def _for_zones(self, kind: str) -> Iterable[tuple[str, str]]:
        if kind != "situation":
            return self._choices(kind)
        offered = self._workspace.system.ground.zone_situations(self._workspace.campaign)
        return [(one.key, one.label) for one in offered]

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

    def _effects(self, each_turn: bool, field: DescribedField, changed: Changed) -> Editor:
        form = EffectForm(self._workspace, each_turn, self.typed_stats)
        return effects_editor(form, changed, EACH_TURN) if each_turn else effects_editor(form, changed)

    def _modifiers(self, field: DescribedField, changed: Changed) -> Editor:
        def line() -> EditableRow:
            stats = self._workspace.system.stat_names(self._workspace.campaign)
            parts = {
                "stat": choice_editor("Changes", stats.items, changed),
                "amount": number_editor(described_fields(Modifier)[1], changed),
                "damage_type": text_editor("Against", changed, "all damage, or fire…"),
            }
            return record_line(
                Modifier,
                parts,
                lambda one: {"amount": one.stat != "immunity", "damage_type": one.stat in self.typed_stats},
            )

        first = self._workspace.system.stats[0]
        # Beside a list of effects, these are only the changes to numbers.
        noun = "effect" if field.spec.label == "Effects" else "change"
        return EditableRows(noun, line, lambda _: Modifier(stat=first, amount=1), changed).editor()

    def _template_rows(self, row_type: type, field: DescribedField, changed: Changed) -> Editor:
        which, detail = described_fields(row_type)

        def options() -> list[tuple[str, str]]:
            if which.spec.refers:
                return self._referred(which)
            names = Names(self._workspace.system, self._workspace.campaign)
            return list(names.labels(get_args(which.type)).items())

        def line() -> EditableRow:
            if detail.type is int:
                about = number_editor(detail, changed)
            else:
                about = text_editor(detail.spec.label, changed, detail.spec.label.lower())
            parts = {which.name: choice_editor(which.spec.label, options, changed), detail.name: about}
            return record_line(row_type, parts, lambda _: {})

        def new(held: list[TemplateRow]) -> object:
            keys = [key for key, _ in options()]
            if not keys:
                raise Refusal(f"There is no {noun} to choose. Add one to its own list first.")
            taken = {getattr(one, which.name) for one in held}
            return row_type(**{which.name: next((key for key in keys if key not in taken), keys[0])})

        noun = which.spec.label.lower()
        return EditableRows(noun, line, new, changed).editor()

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
    """Opens a list of entries to tick. It stays open, so that several can be ticked."""
    popover = Popover(anchor, title)
    table = SimpleTable(
        "Choices", ["", ""], stretch=1, empty_text="There are none. Add some to their own list first."
    )
    table.setFixedSize(scaled(260), scaled(240))

    found = SearchList(SearchBox(), table, ranks=False, steers=False)

    def fill() -> None:
        found.set_rows(Row(key, ["✓" if key in held else "", name], words=(name,)) for key, name in options)

    def tick(key: str) -> None:
        attempt(anchor, partial(toggle, key))
        fill()

    table.clicked.connect(lambda index: tick(table.rows[index.row()].key))
    found.opened.connect(tick)
    for widget in (found, label("Click or press Enter to tick. Escape closes.", "small")):
        popover.body.addWidget(widget)
    fill()
    popover.open()
