"""The figure, on which wounds are recorded and healed."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.characters.conditions import Conditions
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.wounds import CranWounds, WoundsState
from cran_desktop.views.cran.body import CranBodyView
from cran_desktop.views.cran.sheet.rolls import ask_rolls
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    Meter,
    add_action,
    button,
    label,
    menu_button,
    row,
)
from cran_desktop.views.shared.condition_form import ask_for_condition
from cran_desktop.views.shared.health import health_colour, show_health
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.conditions import ConditionList
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)
from cran_desktop.views.shared.wound_forms import WoundPopover


class WoundsCard(Card, SheetPane[WoundsState]):
    """The figure, HP and conditions."""

    part: CranWounds

    def __init__(self, model: CranSheet) -> None:
        self._word = Badge()
        super().__init__("Body", self._word)
        self.part = CranWounds(model)
        self.figure = CranBodyView()
        self._health = label(role="strong")
        self._misfits = label(role="warn", wrap=True)
        self._meter = Meter("Health")
        self._conditions = ConditionList(Conditions(model))
        self._wound = button(
            "Wound…", lambda: self._open("body", self._wound), tip="Or click a location on the figure."
        )
        self._more = menu_button("Rest and more", self._fill_more)
        self.figure.picked.connect(lambda location: self._open(location, self.figure.spot(location)))
        self.body.setSpacing(4)
        self.body.addWidget(self.figure, 1)
        for widget in (self._misfits, self._health, self._meter, self._conditions):
            self.body.addWidget(widget)
        self.body.addLayout(row(self._wound, STRETCH, self._more))
        self.body.addStretch(0)

    def refresh(self) -> None:
        super().refresh()
        self.figure.show_sheet(self.part.campaign, self.part.sheet)
        self._conditions.refresh()

    def redraw(self, state: WoundsState) -> None:
        self._word.set(state.vitals.word, health_colour(state.vitals.word))
        self.set_title(state.title)
        self._misfits.setText(state.misfits)
        self._misfits.setVisible(bool(state.misfits))
        self.figure.setVisible(state.has_figure)
        self._health.setText(state.vitals.health)
        show_health(self._meter, state.vitals, (0, state.vitals.stages))

    def _open(self, location: str, anchor: QWidget) -> None:
        form = self.part.form(partial(ask_rolls, anchor, self.part.model))
        WoundPopover(anchor, form, location, ignores_armour=True).open()

    def _fill_more(self, menu: QMenu) -> None:
        model = self.part.model
        add_items(menu, self.part.rests())
        add_action(
            menu,
            "Add a condition…",
            partial(ask_for_condition, self._more, model.workspace, model.add_condition),
        )
        if rulings := self.part.rulings():
            menu.addSeparator()
            add_items(menu, rulings)
