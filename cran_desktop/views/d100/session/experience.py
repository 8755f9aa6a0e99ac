"""Giving hours of experience, or letting years pass, for one character or the party."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.d100.experience import ExperiencePreview, TimeAward
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.lists import ask_for_ability
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    Row,
    SimpleTable,
    Tabs,
    allow,
    button,
    column,
    combo,
    fill_combo,
    flush_typing,
    holder,
    label,
    row,
    spin,
    toast,
)
from cran_desktop.views.kit.theme import font

NOBODY = "There is nobody alive to give time to."
ACTIVITY_NAMES: dict[Activity, str] = {"work": "Work", "tuition": "Tuition", "danger": "Danger"}


class ExperiencePanel(QWidget):
    """`place` is where undoing an award leads."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace = workspace
        self.place = ScreenLink("session")
        self.award = TimeAward(workspace)
        self.who = combo("Who gains")
        self.who.activated.connect(self.refresh)
        self.tabs = Tabs("Kind of time")
        self.tabs.addTab(self._hours_page(), "Hours of experience")
        self.tabs.addTab(self._years_page(), "Passing years")
        self.setLayout(column(self.who, (self.tabs, 1)))
        self.first_stop: QWidget = self.hours
        self.tabs.currentChanged.connect(self._turned)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.refresh()

    def _hours_page(self) -> QWidget:
        self.hours = spin("Hours", 1, 100_000, unit="hours")
        self.activity = Chips("Spent on")
        self.hours.setValue(self.award.hours)
        self.hours.setKeyboardTracking(True)
        self.hours.valueChanged.connect(self.refresh)
        self.activity.chosen.connect(self.refresh)
        self.rate = label(role="small", wrap=True)
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setAccessibleName("Skills that gain")
        self.tree.setHeaderLabels(["Skill", "Rating", "Carried over"])
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.itemChanged.connect(self._ticked)
        self._items: dict[tuple[str, SkillKey], QTreeWidgetItem] = {}
        self._listed: object = None
        self._none_used = label(
            "Skills appear here as they are rolled. Add any others that the time went on.", "muted", wrap=True
        )
        self._add = button("Add a skill…", self._ask_for_skill)
        self._forget = button(
            "Clear", lambda: self.award.forget(self.place), flat=True, tip="Empties the list with no award."
        )
        self._forget.clicked.connect(self.refresh)
        self._give = button("", self._give_hours, primary=True, name="Give the hours")
        foot = row(self._add, self._forget, STRETCH, self._give)
        page = column(row(self.hours, (self.activity, 1)), self.rate, self._none_used, (self.tree, 1), foot)
        page.setContentsMargins(0, 8, 0, 0)
        return holder(page)

    def _years_page(self) -> QWidget:
        self.years = spin("Years", 1, 200)
        self.years.setKeyboardTracking(True)
        self.years.valueChanged.connect(self.refresh)
        self.aging = SimpleTable("Ageing", ["Who", "Age", "Loses"], stretch=2, empty_text=NOBODY)
        self._pass = button("", self._pass_years, primary=True, name="Pass the years")
        note = label(
            "Wounds heal and timed conditions end. Skills follow their aptitudes.", "small", wrap=True
        )
        page = column(
            row(label("Years"), self.years, STRETCH), note, (self.aging, 1), row(STRETCH, self._pass)
        )
        page.setContentsMargins(0, 8, 0, 0)
        return holder(page)

    def _turned(self, index: int) -> None:
        self.first_stop = self.years if index else self.hours
        if not self.tabs.tabBar().hasFocus():
            self.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.first_stop.setFocus(Qt.FocusReason.TabFocusReason)

    def choose(self, sheet_id: str) -> None:
        self._list_people(sheet_id)
        self.refresh()

    def _list_people(self, chosen: str) -> None:
        names = {one.id: one.name for one in self.workspace.headings(Sheet, "party")}
        names |= {one.id: one.name for one in self.workspace.find_all(Sheet, [chosen])}
        fill_combo(self.who, [("", "The whole party"), *names.items()], chosen)

    def refresh(self) -> None:
        award = self.award
        campaign = self.workspace.campaign
        self._list_people(self.who.currentData() or "")
        award.who = self.who.currentData()
        award.hours = self.hours.value()
        award.activity = cast(Activity, self.activity.chosen_key() or award.activity)
        self.activity.set_options(ACTIVITY_NAMES.items(), award.activity)
        needed = counted(experience.hours_for_a_point(campaign, award.activity), "hour")
        self.rate.setText(
            f"{needed} of {experience.ACTIVITIES[award.activity]} give a point. Each ticked skill gets all the hours."
        )
        prospects = [(one, award.prospects(one)) for one in award.characters]
        self._show_prospects([(one, rows) for one, rows in prospects if rows])
        ticked = any(one.ticked for _, rows in prospects for one in rows)
        self._give.setText(f"Give {counted(award.hours, 'hour')}")
        allow(self._give, "" if ticked else "Tick or add at least one skill.")
        allow(self._add, "" if prospects else NOBODY)
        allow(self._forget, "" if self._items else "The list is empty.")
        self._show_aging()

    def _show_aging(self) -> None:
        self._pass.setText(f"Pass {counted(self.years.value(), 'year')}")
        try:
            rows = self.award.aging(self.years.value())
            why_not = ""
        except Refusal as refusal:
            rows = []
            why_not = str(refusal)
        self.aging.empty_text = why_not or NOBODY
        self.aging.set_rows(Row(str(number), cells) for number, cells in enumerate(rows))
        allow(self._pass, "" if rows else self.aging.empty_text)

    def _show_prospects(self, prospects: list[tuple[Character, list[ExperiencePreview]]]) -> None:
        listed = [(one.id, one.name, [row.key for row in rows]) for one, rows in prospects]
        with QSignalBlocker(self.tree):
            if listed != self._listed:
                self._listed = listed
                self._items = {}
                self.tree.clear()
                for sheet_id, name, keys in listed:
                    head = QTreeWidgetItem(self.tree, [name])
                    head.setFont(0, font(bold=True))
                    self._items |= {(sheet_id, key): QTreeWidgetItem(head) for key in keys}
                self.tree.expandAll()
            for character, rows in prospects:
                for one in rows:
                    _show_prospect(self._items[character.id, one.key], one)
        self._none_used.setVisible(not prospects)

    def _ticked(self, item: QTreeWidgetItem) -> None:
        sheet_id, key = next(pair for pair, one in self._items.items() if one is item)
        self.award.tick(sheet_id, key, item.checkState(0) == Qt.CheckState.Checked)
        self.refresh()

    def _ask_for_skill(self) -> None:
        lists = [abilities.skill_list(self.workspace.campaign, one) for one in self.award.characters]
        offered = (
            lists[0]
            if len(lists) == 1
            else sorted((one for rows in lists for one in rows), key=lambda one: one.name)
        )
        ask_for_ability(self._add, offered, self._take_skill, rated=len(lists) == 1)

    def _take_skill(self, skill: Ability) -> None:
        assert isinstance(skill, tuple)
        self.award.add_for_all(skill)
        self.refresh()

    def _give_hours(self) -> None:
        flush_typing()
        self.hours.setFocus(Qt.FocusReason.TabFocusReason)  # The button is about to be disabled.
        toast(self, self.award.award(self.place), "good")
        self.refresh()

    def _pass_years(self) -> None:
        flush_typing()
        toast(self, self.award.pass_years(self.years.value(), self.place), "good")
        self.refresh()


def _show_prospect(item: QTreeWidgetItem, one: ExperiencePreview) -> None:
    after = f" → {plain(one.rating + one.gain.points)}" if one.ticked and one.gain.points else ""
    carried = counted(one.gain.carried, "hour") if one.ticked and one.gain.carried else ""
    item.setText(0, f"{one.name} (used)" if one.used else one.name)
    item.setText(1, plain(one.rating) + after)
    item.setText(2, carried)
    item.setCheckState(0, Qt.CheckState.Checked if one.ticked else Qt.CheckState.Unchecked)
