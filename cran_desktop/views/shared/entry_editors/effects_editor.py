"""The one editor for a list of effects, and the editor for a roll to resist."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.effects import (
    ConditionEffect,
    Effect,
    Modifier,
    ResistanceRoll,
    TimeUnit,
)
from cran_desktop.rules.model.fields import described_fields
from cran_desktop.viewmodels.campaign.effect_form import KINDS, EffectForm, EffectValues, Kind
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Changed, Editor, check, guarded, holder, row, set_tip, show_value, spin
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.entry_editors.editable_rows import EditableRow, EditableRows
from cran_desktop.views.shared.entry_editors.parts import choice_editor, number_editor, text_editor


def roll_editor(workspace: Workspace, changed: Changed, name: str, none: str, prefix: str = "") -> Editor:
    """A number to roll on, or `none`, with a modifier. Each choice begins with the `prefix`."""
    held: list[str] = []

    def options() -> list[tuple[str, str]]:
        stats = words_for(workspace.system.effects, workspace.campaign).stats
        gone = [(stat, f"{stat} (not in play)") for stat in held if stat not in stats]
        return [("", none), *((key, prefix + label) for key, label in stats.items()), *gone]

    stat = choice_editor(name, options, changed)
    modifier = number_editor(described_fields(ResistanceRoll)[1], changed)
    modifier.widget.setAccessibleName(f"{name}: modifier")
    set_tip(modifier.widget, "Added to the number that is rolled against. Below 0 it is harder.")
    both = holder(row((stat.widget, 1), modifier.widget, spacing=4))
    both.setAccessibleName(name)

    def read() -> ResistanceRoll | None:
        return ResistanceRoll(stat=stat.read(), modifier=modifier.read()) if stat.read() else None

    def write(roll: ResistanceRoll | None) -> None:
        held[:] = [roll.stat] if roll else []
        stat.write(roll.stat if roll else "")
        modifier.write(roll.modifier if roll else 0)
        modifier.widget.setVisible(roll is not None)

    return Editor(both, read, write, wide=True)


def effects_editor(form: EffectForm, changed: Changed, kinds: Sequence[Kind] = tuple(KINDS)) -> Editor:
    """A list of effects of those kinds, two lines to each."""

    def new(_: object) -> Effect:
        return form.effect_of(form.usual())

    return EditableRows("effect", lambda: _row(form, changed, kinds), new, changed).editor()


def _row(form: EffectForm, changed: Changed, kinds: Sequence[Kind]) -> EditableRow:
    workspace = form.workspace
    written = [form.usual()]
    stats = workspace.system.stat_names
    above = {
        "kind": _narrow(choice_editor("Effect", lambda: [(one, KINDS[one]) for one in kinds], changed), 92),
        "dice": text_editor("Dice", changed, "such as 1d6"),
        "condition": choice_editor("Condition", lambda: form.conditions(written[0].condition), changed),
        "stat": choice_editor("Changes", lambda: stats(workspace.campaign).items(), changed),
        "amount": number_editor(described_fields(Modifier)[1], changed),
        "damage_type": text_editor("Damage type", changed, "type, such as fire"),
    }
    past_armour = check("Past armour", lambda _: changed())
    duration = spin("Duration", 0, int(described_fields(ConditionEffect)[1].spec.high))
    duration.setPrefix("for ")
    duration.valueChanged.connect(guarded(duration, changed))
    set_tip(duration, "Type a number to say how long it lasts.")
    units = [(unit, unit) for unit in get_args(TimeUnit)]
    below = {
        "past_armour": Editor(past_armour, past_armour.isChecked, past_armour.setChecked),
        "duration": Editor(duration, duration.value, lambda value: show_value(duration, value)),
        "unit": _narrow(choice_editor("Duration unit", lambda: units, changed), 84),
        "resistance": roll_editor(workspace, changed, "Resisted by", "Not resisted", "Resist: "),
    }
    parts = above | below

    def write(effect: Effect) -> None:
        values = written[0] = form.values_of(effect)
        shown = form.shown(values)
        duration.setSpecialValueText("usual time" if values.kind == "cause" else "until ended")
        duration.setFixedWidth(scaled(72 if values.duration else 104))
        for name, part in parts.items():
            part.write(getattr(values, name))
            part.widget.setVisible(name in shown)

    def read() -> Effect:
        return form.effect_of(EffectValues(**{name: part.read() for name, part in parts.items()}))

    return EditableRow(list(above.values()), read, write, list(below.values()))


def _narrow(editor: Editor, width: int) -> Editor:
    editor.widget.setFixedWidth(scaled(width))
    return replace(editor, wide=False)
