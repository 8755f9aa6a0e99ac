"""The character's skills, each with what can be done with it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from cran_desktop.rules.cran.character import arms, tasks
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.cran.sheet.chances import fill_spells, fill_tasks
from cran_desktop.views.cran.sheet.control_rows import ControlRow, ControlRows, at_end
from cran_desktop.views.cran.skill_types import SKILL_TYPES
from cran_desktop.views.kit import (
    Card,
    ElidedLabel,
    Pips,
    add_action,
    allow,
    button,
    label,
    pop_up_menu,
    scrolled,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled

VERBS = {"style": "Use", "college": "Cast", "skill": "Roll"}
SHARE_OF_HEIGHT = 0.18  # Of the window's, at most; more skills than that scroll.


class _SkillLine(ControlRow):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self._kind = ""
        self._name = ElidedLabel(role="strong")
        self._type = label(role="muted")
        self._pips = Pips()
        self._level = label(role="strong")
        self._act = button("", self._use, small=True)
        for widget, width in ((self._type, 52), (self._level, 22)):
            widget.setMinimumWidth(scaled(width))
        self.hold((self._name, 1), self._type, self._pips, self._level, at_end(58, self._act))

    def refresh(self, style_in_use: str) -> None:
        entry = self._model.campaign.entries.get(self.key)
        level = self._model.sheet.skills[self.key]
        name = self._model.campaign.name_of(self.key)
        self._kind = entry.kind if entry else "skill"
        self._name.setText(name)
        set_tip(
            self._name,
            f"{name} {level}: {tasks.training_for(level)}\n{entry.description if entry else ''}".strip(),
        )
        self._type.setText(SKILL_TYPES.get(self._kind, ""))
        self._pips.set_value(level)
        self._level.setText(str(level))
        verb = VERBS.get(self._kind, "Roll")
        in_use = self.key == style_in_use
        self._act.setText("In use" if in_use else verb)
        self._act.setAccessibleName(f"{verb} {name}")
        allow(self._act, "AT, DEF and damage come from this style now." if in_use else "")

    def _use(self) -> None:
        if self._kind == "style":
            self._model.choose_style(self.key)
        else:
            pop_up_menu(self, self._fill_menu, self._act.mapToGlobal(self._act.rect().bottomLeft()))

    def _fill_menu(self, menu: QMenu) -> None:
        model = self._model
        if self._kind == "college":
            fill_spells(menu, self._act, model, self.key)
        else:
            fill_tasks(menu, self._act, model, self.key)
        if menu.isEmpty():
            add_action(
                menu,
                "Nothing to roll yet",
                menu.close,
                "The GM adds tasks and spells on the Campaign screen.",
            )


class SkillsCard(Card):
    def __init__(self, model: CranSheet) -> None:
        self._buy = button("Buy skills…", self._open_purchase, primary=True)
        super().__init__("Skills", self._buy)
        self._model = model
        self._list = ControlRows(lambda: _SkillLine(model))
        self._area = scrolled(self._list)
        self.body.addWidget(self._area)

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        quick = f"Fights at level {sheet.level} with whatever it holds. GM edit changes that."
        self._list.empty.setText(
            quick
            if sheet.level is not None
            else "None yet. Buy a fighting style, a college or any other skill."
        )
        style = arms.training(campaign, sheet).style
        lines = self._list.lines_for(sorted(sheet.skills, key=lambda one: -sheet.skills[one]), self._buy)
        for line in lines:
            line.refresh(style.id if style else "")
        self._fit()

    def _fit(self) -> None:
        line = self._list.line_height
        most = max(2, round(self.window().height() * SHARE_OF_HEIGHT / line))
        self._area.setFixedHeight(line * min(len(self._model.sheet.skills) or 2, most))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _open_purchase(self) -> None:
        from cran_desktop.views.cran.purchase.dialog import PurchaseDialog

        PurchaseDialog(self, self._model).open()
