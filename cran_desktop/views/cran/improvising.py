"""The form for rating a spell that a player has just made up, in a fight or out of one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.entries import Spell
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.improvising import Improvising
from cran_desktop.viewmodels.shared.condition_form import changeable_numbers
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.interface.spells import SpellMenu
from cran_desktop.views.kit import (
    STRETCH,
    Popover,
    RecordForm,
    add_action,
    button,
    combo,
    fill_combo,
    label,
    row,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.item_menus import add_items

FIELDS = (
    *("name", "college", "difficulty", "minimum", "casting_time", "range", "resistance"),
    *("duration", "duration_unit", "healing", "damage", "damage_type", "ignores_dr"),
)


def add_spell_actions(spells: SpellMenu) -> None:
    """Adds commands to improvise another spell, and to keep the chosen one if it was improvised."""
    workspace = spells.workspace
    ask = partial(ask_for_spell, spells.anchor, workspace, spells.caster_id, spells.place, spells.choose)
    spells.menu.addSeparator()
    add_action(spells.menu, "Improvise a spell…", ask)
    add_items(spells.menu, Improvising(workspace, spells.caster_id, spells.place).keeping(spells.chosen))


def ask_for_spell(
    anchor: QWidget, workspace: Workspace, caster_id: str, place: ScreenLink, use: Callable[[str], object]
) -> None:
    """Opens the form for a spell, and gives `use` its id once it is stored."""
    model = Improvising(workspace, caster_id, place)
    colleges = model.colleges()
    popover = Popover(anchor, "Improvise a spell")
    popover.setMinimumWidth(scaled(480))
    form = RecordForm(Spell, lambda _: colleges, only=FIELDS, columns=3)
    form.editors["minimum"].write(1)
    training = label(role="small")
    problem = label(role="harm", wrap=True)
    stat = combo("While it lasts it changes")
    amount = spin("By", -1000, 1000)
    fill_combo(stat, changeable_numbers(workspace))

    def show_training() -> None:
        training.setText(model.training(form.values()))

    def confirm(keep: bool) -> None:
        try:
            spell_id = model.store(form.values(), (stat.currentData(), amount.value()), keep)
        except Refusal as refusal:
            problem.setText(str(refusal))
            problem.show()
            return
        popover.close()
        use(spell_id)

    once = button(
        "Use it once", partial(confirm, keep=False), primary=True, tip="It can still be kept afterwards."
    )
    if isinstance(name := form.widget("name"), QLineEdit):
        name.returnPressed.connect(once.click)
    form.edited.connect(show_training)
    show_training()
    popover.body.addWidget(form)
    popover.body.addLayout(row(label(stat.accessibleName()), (stat, 1), label("by"), amount))
    popover.body.addWidget(training)
    popover.body.addWidget(problem)
    popover.body.addLayout(row(STRETCH, button("Use it and keep it", partial(confirm, keep=True)), once))
    problem.hide()
    popover.open()
