"""The figure, on which wounds are recorded and healed."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.body import Location, Wounds
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.viewmodels.cran.sheet import STATE_WORDS, CranSheet
from cran_desktop.views.cran.body import CranBodyView
from cran_desktop.views.cran.sheet.rolls import ask_rolls, on_enter
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    Meter,
    Popover,
    add_action,
    allow,
    button,
    check,
    label,
    menu_button,
    row,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.condition_form import ask_for_condition
from cran_desktop.views.shared.health import health_colour
from cran_desktop.views.shared.sheet.cards import Conditions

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
        WoundPopover(anchor, self._model, location).open()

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


class WoundPopover(Popover):
    def __init__(self, anchor: QWidget, model: CranSheet, location: Location) -> None:
        super().__init__(anchor, location.capitalize())
        self._anchor = anchor
        self._model = model
        self._location = location
        campaign = model.campaign
        sheet = model.sheet
        is_general = stats.body_of(campaign, sheet).location(location).is_general
        own = sheet.wounds.at(location)
        dr = stats.dr(campaign, sheet, location)
        damage = sheet.wounds.general if is_general else own.damage
        hp = stats.hp_at(campaign, sheet, location)
        self.amount = spin("Points of damage", 1, 999_999)
        self.amount.setFixedWidth(scaled(76))
        self._armour = check(f"Subtract DR {dr.value} first", tip=str(dr))
        hurt = button("Wound", self._hurt, primary=True, tip="Enter")
        heal = button("Heal", partial(self._heal, location))
        everywhere = button(
            "Heal everywhere", partial(self._heal, ""), tip="In each location and in general damage."
        )
        no_damage = "" if damage else "There is no damage here."
        allow(heal, "A permanent injury does not heal." if own.permanent else no_damage)
        allow(everywhere, "" if sheet.wounds.general or sheet.wounds.injuries else "There is no damage.")
        on_enter(self.amount, hurt)
        kind = "general damage" if is_general else "damage"
        self.body.addWidget(label(f"{damage} {kind} against {hp} HP", "strong"))
        self.body.addLayout(row(self.amount, hurt, heal, everywhere, spacing=6))
        self.body.addWidget(self._armour)
        self._armour.setVisible(bool(dr.value))
        if model.is_gm and not is_general:
            permanent = check("Permanently injured", self._mark)
            permanent.setChecked(own.permanent)
            self.body.addWidget(permanent)
        self.amount.selectAll()

    def _hurt(self) -> None:
        self.amount.interpretText()
        harm = Harm(
            amount=self.amount.value(), location=self._location, ignores_armour=not self._armour.isChecked()
        )
        self.close()
        ask_rolls(self._anchor, self._model, self._model.wound(harm))

    def _heal(self, location: str) -> None:
        self.amount.interpretText()
        self._model.heal(self.amount.value(), location)
        self.close()

    def _mark(self, permanent: bool) -> None:
        self._model.set_permanent(self._location, permanent)
        self.close()
