"""Rating a spell that a player has just made up, in a fight or out of one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.character.tasks import guideline
from cran_desktop.rules.cran.entries import STATS, College, Spell
from cran_desktop.rules.cran.session.checks import check_improvised
from cran_desktop.rules.model.effects import Modifier
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.session.spells import improvise, keep_spell
from cran_desktop.viewmodels.draft import new_id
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
    if (spell := workspace.campaign.find(Spell, spells.chosen)) and spell.improvised:
        keep = partial(keep_spell, workspace, spell, spells.caster_id, spells.place)
        add_action(spells.menu, f"Keep {spell.name} in the campaign", keep)


def ask_for_spell(
    anchor: QWidget, workspace: Workspace, caster_id: str, place: ScreenLink, use: Callable[[str], object]
) -> None:
    """Stores the spell, to use once or to keep, and gives `use` its id. The caster's best college is offered."""
    caster = workspace.find(Character, caster_id)
    levels = caster.skills if caster else {}
    colleges = sorted(workspace.campaign.offered(College), key=lambda one: -levels.get(one.id, 0))
    if not colleges:
        raise Refusal(
            "A spell belongs to a college, and this campaign has none. Add one on the Campaign screen."
        )
    popover = Popover(anchor, "Improvise a spell")
    popover.setMinimumWidth(scaled(480))
    form = RecordForm(Spell, lambda _: [(one.id, one.name) for one in colleges], only=FIELDS, columns=3)
    form.editors["minimum"].write(1)
    training = label(role="small")
    problem = label(role="harm", wrap=True)
    stat = combo("While it lasts it changes")
    amount = spin("By", -1000, 1000)
    fill_combo(stat, [("", "no number"), *((one, one) for one in STATS if one != "immunity")])

    def show_training() -> None:
        training.setText(guideline(form.values()["minimum"]))

    def confirm(keep: bool) -> None:
        effects = (Modifier(stat=stat.currentData(), amount=amount.value()),) if stat.currentData() else ()
        try:
            spell = Spell(id=new_id(), improvised=True, effects=effects, **form.values())
            check_improvised(spell)
        except Refusal as refusal:
            problem.setText(str(refusal))
            problem.show()
            return
        if keep:
            keep_spell(workspace, spell, caster_id, place)
        else:
            improvise(workspace, spell, place)
        popover.close()
        use(spell.id)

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
