"""The d100 end of the evening: hours of experience, or passing years, for one character or the party."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.viewmodels.d100.session.experience import (
    AwardState,
    ExperienceModel,
    ExperienceState,
    HoursState,
    YearsState,
)
from cran_desktop.views.d100.lists import ask_for_ability
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    Pane,
    SimpleTable,
    Tabs,
    allow,
    button,
    column,
    label,
    row,
    show_value,
    spin,
    toast,
)
from cran_desktop.views.kit.theme import font
from cran_desktop.views.shared.selection_box import SelectionBox
from cran_desktop.views.shared.tool_panel import ToolPanel


class _SkillTree(QTreeWidget, Pane[tuple[AwardState, ...]]):
    """Each character's name, and under it the skills that could gain, each with a tick."""

    def __init__(self, model: ExperienceModel) -> None:
        super().__init__()
        self._model = model
        self._items: dict[tuple[str, SkillKey], QTreeWidgetItem] = {}
        self._outline: object = None
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setAccessibleName("Skills that gain")
        self.setHeaderLabels(["Skill", "Rating", "Carried over"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemChanged.connect(self._ticked)

    def redraw(self, state: tuple[AwardState, ...]) -> None:
        with QSignalBlocker(self):
            self._make_items(state)
            for award in state:
                for skill in award.skills:
                    item = self._items[award.id, skill.key]
                    for number, text in enumerate(skill.cells):
                        item.setText(number, text)
                    item.setCheckState(0, Qt.CheckState.Checked if skill.ticked else Qt.CheckState.Unchecked)

    def _make_items(self, awards: tuple[AwardState, ...]) -> None:
        """The items stay while the same skills are listed, so that a tick does not lose the keyboard's place."""
        outline = [(award.id, award.name, [skill.key for skill in award.skills]) for award in awards]
        if outline == self._outline:
            return
        self._outline = outline
        self._items = {}
        self.clear()
        for sheet_id, name, keys in outline:
            heading = QTreeWidgetItem(self, [name])
            heading.setFont(0, font(bold=True))
            self._items |= {(sheet_id, key): QTreeWidgetItem(heading) for key in keys}
        self.expandAll()

    def _ticked(self, item: QTreeWidgetItem) -> None:
        sheet_id, key = next(pair for pair, one in self._items.items() if one is item)
        self._model.tick(sheet_id, key, item.checkState(0) == Qt.CheckState.Checked)


class _HoursPage(QWidget, Pane[HoursState]):
    """The hours, what they were spent on, and the skills that get them."""

    def __init__(self, model: ExperienceModel) -> None:
        super().__init__()
        self._model = model
        self.amount = spin("Hours", 1, 100_000, unit="hours")
        self.amount.setKeyboardTracking(True)
        self.amount.valueChanged.connect(model.set_hours)
        self._activity = Chips("Spent on")
        self._activity.chosen.connect(model.choose_activity)
        self._rate = label(role="small", wrap=True)
        self._none_used = label(
            "Skills appear here as they are rolled. Add any others that the time went on.", "muted", wrap=True
        )
        self._skills = _SkillTree(model)
        self._add = button("Add a skill…", self._ask_for_skill)
        self._clear = button("Clear", model.clear_skills, flat=True, tip="Empties the list with no award.")
        self._go = button("", self._grant, primary=True, name="Give the hours")
        top = row(self.amount, (self._activity, 1))
        foot = row(self._add, self._clear, STRETCH, self._go)
        page = column(top, self._rate, self._none_used, (self._skills, 1), foot)
        page.setContentsMargins(0, 8, 0, 0)
        self.setLayout(page)

    def redraw(self, state: HoursState) -> None:
        show_value(self.amount, state.hours)
        self._activity.set_options(state.activity.options, state.activity.chosen)
        self._rate.setText(state.rate)
        self._none_used.setVisible(not state.awards)
        self._skills.show_state(state.awards)
        allow(self._add, state.why_not_add)
        allow(self._clear, state.why_not_clear)
        self._go.setText(state.go_label)
        allow(self._go, state.why_not)

    def _ask_for_skill(self) -> None:
        model = self._model
        ask_for_ability(
            self._add, model.offered_skills(), model.add_skill, rated=len(model.characters()) == 1
        )

    def _grant(self) -> None:
        self.amount.setFocus(Qt.FocusReason.TabFocusReason)  # The button is about to be disabled.
        toast(self, self._model.grant(), "good")


class _YearsPage(QWidget, Pane[YearsState]):
    """The years, and what each character would lose to them."""

    def __init__(self, model: ExperienceModel) -> None:
        super().__init__()
        self.amount = spin("Years", 1, 200)
        self.amount.setKeyboardTracking(True)
        self.amount.valueChanged.connect(model.set_years)
        note = label(
            "Wounds heal and timed conditions end. Skills follow their aptitudes.", "small", wrap=True
        )
        self._aging = SimpleTable("Ageing", ["Who", "Age", "Loses"], stretch=2)
        self._go = button(
            "", lambda: toast(self, model.pass_years(), "good"), primary=True, name="Pass the years"
        )
        page = column(
            row(label("Years"), self.amount, STRETCH), note, (self._aging, 1), row(STRETCH, self._go)
        )
        page.setContentsMargins(0, 8, 0, 0)
        self.setLayout(page)

    def redraw(self, state: YearsState) -> None:
        show_value(self.amount, state.years)
        self._aging.empty_text = state.why_not
        self._aging.set_rows(state.aging)
        self._go.setText(state.go_label)
        allow(self._go, state.why_not)


class ExperiencePanel(ToolPanel[ExperienceState]):
    """Who gets the time, over a tab for hours and a tab for years."""

    def __init__(self, model: ExperienceModel) -> None:
        super().__init__(model)
        self._who = SelectionBox("Who gains", model.choose_who)
        self._hours = _HoursPage(model)
        self._years = _YearsPage(model)
        self._tabs = Tabs("Kind of time")
        self._tabs.addTab(self._hours, "Hours of experience")
        self._tabs.addTab(self._years, "Passing years")
        self._tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._tabs.currentChanged.connect(self._turned)
        self.setLayout(column(row(self._who.box, STRETCH), (self._tabs, 1)))
        self.first_stop = self._hours.amount
        self.refresh()

    def redraw(self, state: ExperienceState) -> None:
        self._who.show_state(state.who)
        self._hours.show_state(state.hours)
        self._years.show_state(state.years)

    def _turned(self, index: int) -> None:
        self.first_stop = self._years.amount if index else self._hours.amount
        if not self._tabs.tabBar().hasFocus():
            self.setFocus()
