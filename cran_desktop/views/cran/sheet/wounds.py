"""The figure, on which wounds are recorded and healed."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.body import Wounds
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.viewmodels.cran.sheet import STATE_WORDS, CranSheet
from cran_desktop.viewmodels.shared.wound_form import WoundForm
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
from cran_desktop.views.shared.health import health_colour
from cran_desktop.views.shared.sheet.cards import Conditions
from cran_desktop.views.shared.wound_forms import WoundPopover

RESTS = {"Rest a day": 1, "Rest three days": 3, "Rest a week": 7}


class BodyCard(Card):
    def __init__(self, model: CranSheet) -> None:
        self._state = Badge()
        super().__init__("Body", self._state)
        self._model = model
        self.figure = CranBodyView()
        self._general = label(role="small")
        self._meter = Meter("General damage")
        self._conditions = Conditions(model)
        self._wound = button(
            "Wound…", lambda: self._open("body", self._wound), tip="Or click a location on the figure."
        )
        self._more = menu_button("Rest and more", self._fill_more)
        self.figure.picked.connect(lambda location: self._open(location, self.figure.spot(location)))
        self.body.setSpacing(4)
        self.body.addWidget(self.figure, 1)
        for widget in (self._general, self._meter, self._conditions):
            self.body.addWidget(widget)
        self.body.addLayout(row(self._wound, STRETCH, self._more))
        self.body.addStretch(0)

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        vitals = overview.vitals(campaign, Fighter(sheet))
        word = "hurt" if vitals.word == "unhurt" and sheet.wounds.injuries else vitals.word
        self._state.set(word, health_colour(word))
        self.figure.setVisible(not sheet.is_object)
        self.figure.show_sheet(campaign, sheet)
        self._general.setText(f"General damage {vitals.damage}")
        marks = [(vitals.limit, f"{'breaks' if sheet.is_object else 'unconscious'} {vitals.limit}")]
        if vitals.dead_at:
            marks.append((vitals.dead_at, f"dead {vitals.dead_at}"))
        self._meter.set_value(vitals.damage, vitals.dead_at or vitals.limit, marks, "harm")
        self._conditions.refresh()

    def _open(self, location: str, anchor: QWidget) -> None:
        model = self._model
        form = WoundForm(
            model.workspace,
            model.sheet,
            deal=lambda harm: ask_rolls(anchor, model, model.wound(harm)),
            heal=model.heal,
            mark_ruined=model.set_permanent if model.is_gm else None,
        )
        WoundPopover(anchor, form, location, ignores_armour=True).open()

    def _fill_more(self, menu: QMenu) -> None:
        model = self._model
        sheet = self._model.sheet
        state = stats.state(model.campaign, sheet)
        if not sheet.is_object:
            for text, days in RESTS.items():
                add_action(
                    menu, text, partial(model.rest, days), "The dead do not heal." if state == "dead" else ""
                )
        add_action(
            menu,
            "Add a condition…",
            partial(ask_for_condition, self._more, model.workspace, model.add_condition),
        )
        if not model.is_gm:
            return
        menu.addSeparator()
        if not sheet.is_object:
            for key, word in STATE_WORDS.items():
                why_not = f"Already {word}." if state == key else ""
                add_action(menu, f"GM's word: {word}", partial(model.set_state, key), why_not)
        add_action(
            menu,
            "GM's word: clear every wound",
            model.clear_wounds,
            "There are none." if sheet.wounds == Wounds() else "",
        )
