"""Tasks and spells, with the character's chance at each."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.cran.character import tasks
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.entries import Spell, Task
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.viewmodels.files.replies import AWAITING_PACK
from cran_desktop.views.cran.sheet.rolls import ask_rolls
from cran_desktop.views.kit import (
    Row,
    SearchBox,
    SearchList,
    SimpleTable,
    add_action,
    allow,
    button,
    check,
    column,
    guarded,
    label,
    literal,
    menu_button,
    row,
)

MOST_SUBJECTS = 30  # More than that is no menu; the Session screen casts on anyone.


def _why_not(attempt: tasks.Attempt) -> str:
    return f"It {attempt.obstacle}." if attempt.obstacle else ""


def _prospects(model: CranSheet, attempt: tasks.Attempt) -> list[str]:
    """The target and the chance."""
    if attempt.target is None:
        return ["no roll", ""]
    return [
        f"≤ {plain(attempt.target.value)}",
        percent(attempt.chance) if model.preferences.shows_odds else "",
    ]


def _sum(attempt: tasks.Attempt) -> str:
    return str(attempt.target) if attempt.target else _why_not(attempt)


def _try(anchor: QWidget, model: CranSheet, task: Task) -> None:
    ask_rolls(anchor, model, model.try_task(task))


def _cast(anchor: QWidget, model: CranSheet, spell: Spell, subject_id: str) -> None:
    ask_rolls(anchor, model, model.cast(spell, subject_id))


def fill_tasks(menu: QMenu, anchor: QWidget, model: CranSheet, skill: str) -> None:
    for task in model.campaign.offered(Task):
        if any(one.skill == skill for one in task.approaches):
            best = tasks.best_attempt(model.campaign, model.sheet, task)
            text = f"{task.name}\t{'  '.join(_prospects(model, best))}"
            add_action(menu, text, partial(_try, anchor, model, task), _why_not(best))


def fill_spells(menu: QMenu, anchor: QWidget, model: CranSheet, college: str) -> None:
    for spell in spells.studied(model.campaign, model.sheet):
        if spell.college == college:
            attempt = spells.attempt(model.campaign, model.sheet, spell)
            subjects = menu.addMenu(literal(f"{spell.name}\t{'  '.join(_prospects(model, attempt))}"))
            _fill_subjects(subjects, anchor, model, spell)
            allow(subjects.menuAction(), _why_not(attempt))
    menu.setToolTipsVisible(True)


def _fill_subjects(menu: QMenu, anchor: QWidget, model: CranSheet, spell: Spell) -> None:
    add_action(menu, "On no one else", partial(_cast, anchor, model, spell, ""))
    for member in model.workspace.headings(Sheet, "party")[:MOST_SUBJECTS]:
        if member.id != model.id:
            add_action(menu, f"On {member.name}", partial(_cast, anchor, model, spell, member.id))


class TasksPage(QWidget):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self.table = SimpleTable(
            "Tasks", ["Task", "Best skill", "Roll", "Chance"], right=[2, 3], sortable=True
        )
        self._list = SearchList(SearchBox("Search tasks"), self.table, ranks=False, tools_below=True)
        self._sum = label(role="small", wrap=True)
        self._roll = button("Roll", self._try, name="Roll the task")
        self._list.tools.addWidget(self._sum, 2)
        self._list.tools.addWidget(self._roll)
        self._list.search.returnPressed.connect(self._roll.click)
        self._list.chosen.connect(self._show_chosen)
        self.table.opened.connect(guarded(self, self._try))
        self.setLayout(column(self._list))

    def refresh(self) -> None:
        cure = (
            AWAITING_PACK
            if self._model.campaign.info.awaits_pack
            else "The GM adds them on the Campaign screen."
        )
        self.table.empty_text = f"No tasks to show. {cure}"
        campaign = self._model.campaign
        sheet = self._model.sheet
        self._attempts = {one.id: tasks.best_attempt(campaign, sheet, one) for one in campaign.offered(Task)}
        rows = []
        for key, best in sorted(self._attempts.items(), key=lambda pair: -pair[1].chance):
            name = campaign.name_of(key)
            skill = campaign.name_of(best.approach.skill) or "untrained"
            cells = [name, skill if best.target else best.obstacle, *_prospects(self._model, best)]
            tips = {2: _sum(best), 3: _sum(best)}
            rows.append(Row(key, cells, tips, {1: "muted"}, muted=not best.target, words=(name, skill)))
        self._list.set_rows(rows)
        self._show_chosen()

    def _show_chosen(self) -> None:
        best = self._attempts.get(self.table.chosen_key())
        self._sum.setText(_sum(best) if best else "")
        allow(self._roll, _why_not(best) if best else "Choose a task first.")

    def _try(self) -> None:
        _try(self._roll, self._model, self._model.campaign.get(Task, self.table.chosen_key()))


class SpellsPage(QWidget):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self.table = SimpleTable(
            "Spells", ["Spell", "Does", "Book", "Roll", "Chance"], stretch=1, right=[3, 4]
        )
        self._book = check(
            "In the spell book", lambda written: model.set_in_book(self.table.chosen_key(), written)
        )
        self._sum = label(role="small", wrap=True)
        self._cast = menu_button("Cast", self._fill_cast, name="Cast the spell")
        self.table.chosen.connect(self._show_chosen)
        self.table.opened.connect(self._cast.click)
        self.setLayout(column((self.table, 1), row(self._book, (self._sum, 1), self._cast), spacing=6))

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        cure = AWAITING_PACK if campaign.info.awaits_pack else "Buy a level in a college to learn its spells."
        self.table.empty_text = f"No spells. {cure}"
        self._attempts = {}
        rows = []
        for spell in spells.studied(campaign, sheet):
            attempt = self._attempts[spell.id] = spells.attempt(campaign, sheet, spell)
            cells = [
                spell.name,
                ", ".join(spells.effect_phrases(spell)) or spell.description,
                "✓" if spell.id in sheet.spell_book else "",
                *_prospects(self._model, attempt),
            ]
            about = f"{campaign.name_of(spell.college)} {spell.minimum}+ ({spell.difficulty})\n{spell.description}"
            rows.append(
                Row(
                    spell.id,
                    cells,
                    {0: about, 3: _sum(attempt), 4: _sum(attempt)},
                    {1: "muted"},
                    muted=not attempt.target,
                )
            )
        self.table.set_rows(sorted(rows, key=lambda one: one.muted))
        self.table.setColumnHidden(2, not (sheet.spell_book or campaign.text("spell_books") == "required"))
        self._show_chosen()

    def _show_chosen(self) -> None:
        key = self.table.chosen_key()
        attempt = self._attempts.get(key)
        spell = self._model.campaign.find(Spell, key)
        self._sum.setText(
            f"{' · '.join(spells.limit_phrases(spell))}\n{_sum(attempt)}" if spell and attempt else ""
        )
        self._book.setChecked(key in self._model.sheet.spell_book)
        allow(self._book, "" if attempt else "Choose a spell first.")
        allow(self._cast, _why_not(attempt) if attempt else "Choose a spell first.")

    def _fill_cast(self, menu: QMenu) -> None:
        _fill_subjects(
            menu, self._cast, self._model, self._model.campaign.get(Spell, self.table.chosen_key())
        )
