"""House rules: every setting of the system, with its origin, a preview, and a way back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.campaign.house_rules import HouseRules, RuleFilter, RuleState
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    EmptyState,
    Pane,
    allow,
    button,
    check,
    clear,
    column,
    combo,
    divider,
    fill_combo,
    label,
    row,
    scrolled,
)
from cran_desktop.views.screens.campaign.page import ListPage
from cran_desktop.views.screens.campaign.rule_editors import RULE_EDITORS, RuleEditor
from cran_desktop.views.screens.campaign.usage_panel import UsagePanel


class RulesPage(ListPage[HouseRules]):
    """The list of rules, with an editor for the chosen one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(HouseRules(workspace), "House rules", ["Rule", "Value", "Origin"], stretch=1)
        self.editor: RuleEditor | None = None
        self._filters = _FilterPane(self)
        self.tools.addWidget(self._filters)
        self.set_empty_state(EmptyState("No house rules here", "Untick “House only” to see every rule."))
        self.panel = UsagePanel(self.model.usage, "What it does")
        self._rule = _RulePane(self, self.detail)
        self.detail.body.addWidget(self._rule, 1)
        if not self.model.read_only:
            self.middle.addWidget(self.panel)
            self.table.opened.connect(self._enter_editor)

    def _enter_editor(self) -> None:
        """Moves the focus as Tab would, so that typing replaces the value."""
        if self.editor:
            self.editor.setFocus(Qt.FocusReason.TabFocusReason)

    def show_chosen(self) -> None:
        value = self.model.chosen
        if self.editor is None or self.editor.model is not value:
            clear(self._rule.editing)
            self.editor = RULE_EDITORS[value.setting.form](value)
            self.editor.tried.connect(self.model.try_value)
            self._rule.editing.addWidget(self.editor)
            self.editor.take_place_before(self.table if self.model.read_only else self._rule.reset)
        self.editor.show_state(value.state())
        self._filters.show_state(self.model.filter)
        self._rule.show_state(self.model.state())

    def delete(self) -> None:
        """Resets the chosen rule."""
        self.table.setFocus()
        self.run(self.model.reset)


class _FilterPane(QWidget, Pane[RuleFilter]):
    def __init__(self, page: RulesPage) -> None:
        super().__init__()
        self._page = page
        self._group = combo("Group")
        fill_combo(self._group, [("", "All groups"), *((group, group) for group in page.model.groups)])
        self._group.activated.connect(self._changed)
        self._only_house = check("House only", lambda _: self._changed())
        self.setLayout(row(self._group, self._only_house))

    def _changed(self) -> None:
        wanted = RuleFilter(self._group.currentData(), self._only_house.isChecked())
        self._page.run(lambda: self._page.model.set_filter(wanted))

    def redraw(self, state: RuleFilter) -> None:
        self._group.setCurrentIndex(self._group.findData(state.group))
        self._only_house.setChecked(state.only_house)


class _RulePane(QWidget, Pane[RuleState]):
    """The chosen rule's texts and buttons, in its `card`. `editing` is the room for its editor."""

    def __init__(self, page: RulesPage, card: Card) -> None:
        super().__init__()
        self._card = card
        self._origin = Badge()
        card.header.addWidget(self._origin)
        self._title = label(role="subtitle", wrap=True)
        self._help = label(role="muted", wrap=True)
        self._usual = label(role="small", wrap=True)
        self.editing = column()
        self.reset = button("Reset", page.delete)
        self._reset_all = button("Reset all", lambda: page.run(page.model.reset_all))
        layout = column(
            (scrolled(column(self._title, self._help, self.editing, STRETCH)), 1), divider(), self._usual
        )
        if not page.model.read_only:
            layout.addLayout(row(self.reset, STRETCH, self._reset_all))
        self.setLayout(layout)

    def redraw(self, state: RuleState) -> None:
        self._card.set_title(state.group)
        self._origin.set(state.origin, "accent" if state.is_house else "plain")
        self._title.setText(state.title)
        self._help.setText(state.help)
        self._help.setVisible(bool(state.help))
        self._usual.setText(state.usual)
        allow(self.reset, state.why_not_reset)
        allow(self._reset_all, state.why_not_reset_all)
