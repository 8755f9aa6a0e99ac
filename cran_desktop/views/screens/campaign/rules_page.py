"""House rules: every setting of the system, with its origin, a preview, and a way back."""

from PySide6.QtCore import Qt

from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.viewmodels.campaign.house_rules import ORIGINS, HouseRules, shown
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    EmptyState,
    Row,
    allow,
    button,
    check,
    clear,
    column,
    combo,
    divider,
    fill_combo,
    flush_typing,
    label,
    row,
    scrolled,
)
from cran_desktop.views.screens.campaign.page import ListPage
from cran_desktop.views.screens.campaign.rule_editors import RULE_EDITORS, RuleEditor
from cran_desktop.views.screens.campaign.usage_panel import UsagePanel

_ORIGIN_TIPS = {
    "author": "As the system’s author wrote it.",
    "starter": "This app’s value, where the author left a gap.",
    "house": "Changed for this campaign.",
}


class RulesPage(ListPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "House rules", ["Rule", "Value", "Origin"], stretch=1)
        self.model = HouseRules(workspace)
        self.editor: RuleEditor | None = None
        # Every rule's value, after each change since this one was chosen.
        self._states: list[dict[str, Value]] = []
        self._group = combo("Group")
        fill_combo(self._group, [("", "All groups"), *((one, one) for one in self.model.groups)])
        self._group.activated.connect(self.refresh)
        self._only_house = check("House only", lambda _: self.refresh())
        self.tools.addWidget(self._group)
        self.tools.addWidget(self._only_house)
        self.set_empty_state(EmptyState("No house rules here", "Untick “House only” to see every rule."))
        self.panel = UsagePanel(workspace, "What it does", "Change the rule to see whom that touches.")
        self.panel.open_on_click()
        self._origin = Badge()
        self._title = label(role="subtitle", wrap=True)
        self._help = label(role="muted", wrap=True)
        self._usual = label(role="small", wrap=True)
        self._editing = column()
        self.detail.header.addWidget(self._origin)
        self.detail.body.addWidget(scrolled(column(self._title, self._help, self._editing, STRETCH)), 1)
        self.detail.body.addWidget(divider())
        self.detail.body.addWidget(self._usual)
        self._reset = button("Reset", self.delete)
        self._reset_all = button("Reset all", self._reset_every_rule)
        if not self.read_only:
            self.middle.addWidget(self.panel)
            self.detail.body.addLayout(row(self._reset, STRETCH, self._reset_all))
            self.table.opened.connect(self._enter_editor)

    def _enter_editor(self) -> None:
        """As Tab would, so that typing replaces the value."""
        if self.editor:
            self.editor.setFocus(Qt.FocusReason.TabFocusReason)

    def rows(self) -> list[Row]:
        listed = self.model.listed(
            self.search.text(), self._group.currentData(), self._only_house.isChecked()
        )
        return [self._row(one) for one in listed]

    def _row(self, setting: Setting) -> Row:
        campaign = self.workspace.campaign
        origin = campaign.origin(setting.key)
        cells = [setting.label, shown(setting, campaign.value(setting.key)), ORIGINS[origin]]
        is_house = origin == "house"
        return Row(
            setting.key,
            cells,
            {2: _ORIGIN_TIPS[origin]},
            {2: "accent" if is_house else "muted"},
            strong=is_house,
        )

    def exists(self, key: str) -> bool:
        return key in self.model.settings

    def show_all(self) -> None:
        self._group.setCurrentIndex(0)
        self._only_house.setChecked(False)
        super().show_all()
        self.refresh()

    def show_chosen(self, is_new: bool) -> None:
        campaign = self.workspace.campaign
        setting = self.model.settings[self.key]
        origin = campaign.origin(self.key)
        value = campaign.value(self.key)
        if is_new or self.editor is None:
            self._states = []
            clear(self._editing)
            self.editor = RULE_EDITORS[setting.form](self.model, setting)
            self.editor.tried.connect(self._survey)
            self._editing.addWidget(self.editor)
            self.editor.take_place_before(self._reset if not self.read_only else self.table)
        if [self.model.values()] != self._states[-1:]:
            self._states.append(self.model.values())
        self.editor.show_value(value)
        self.detail.set_title(setting.group)
        self._title.setText(setting.label)
        self._help.setText(setting.help)
        self._help.setVisible(bool(setting.help))
        self._origin.set(ORIGINS[origin], "accent" if origin == "house" else "plain")
        usual = f"The {'author' if setting.origin == 'author' else 'starter'}’s: {shown(setting, setting.default)}"
        self._usual.setText(usual if origin == "house" else _ORIGIN_TIPS[origin])
        allow(self._reset, "" if origin == "house" else "This rule has not been changed.")
        allow(self._reset_all, "" if campaign.info.house else "No rule has been changed.")
        self._survey(value)

    def _survey(self, value: Value) -> None:
        """Against the rules as they were when this one was chosen; once they are so again, as they last were."""
        if self.read_only:
            return
        now = self.model.values() | {self.key: value}
        usual = now | {self.key: self.model.settings[self.key].default}
        earlier = reversed(self._states) if self._states[0] == now else self._states
        before = next((one for one in earlier if one != now), usual)
        change = self.model.with_values(before), self.model.with_values(now)
        self.panel.reach.survey(change=change if before != now else None)

    def delete(self) -> None:
        flush_typing()
        self.table.setFocus()
        self.model.reset(self.key)

    def _reset_every_rule(self) -> None:
        flush_typing()
        self.model.reset_all()
