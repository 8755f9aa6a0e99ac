"""The card of what whoever is acting sets out to do: manoeuvre, weapon, target, location and situation."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu

from cran_desktop.rules.core.explained import Sum
from cran_desktop.viewmodels.fight.comparison import Comparison
from cran_desktop.viewmodels.fight.intention_state import IntentionState, PickerButton
from cran_desktop.viewmodels.fight.keys import DISTANCE_KEY, MORE_KEY, PICKER_KEYS, SITUATION_KEY
from cran_desktop.viewmodels.fight.more_actions import MoreActions
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.views.interface.spells import SpellMenu
from cran_desktop.views.kit import (
    STRETCH,
    Card,
    Pane,
    Popover,
    attempt,
    button,
    column,
    decimal_spin,
    explanation,
    flow,
    holder,
    label,
    make_opaque,
    menu_button,
    row,
    set_role,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.fight.comparison import ComparisonPopover
from cran_desktop.views.screens.fight.more_actions import fill_more_menu
from cran_desktop.views.screens.fight.option_buttons import OptionButtons
from cran_desktop.views.screens.fight.tactics_note import TacticsNote
from cran_desktop.views.shared.item_menus import add_items, give_digits
from cran_desktop.views.shared.prompts.keys import show_keyed
from cran_desktop.views.shared.steady import SteadyLabel
from cran_desktop.views.systems import views_of

PICKERS = ("target", "style", "weapon", "spell", "ready", "location", "then")


class IntentionCard(Card, Pane[IntentionState]):
    """The turn's title, and the buttons and menus that change what is intended."""

    def __init__(self, model: FightModel) -> None:
        super().__init__()
        self._model = model
        self._intention = model.intention
        self._system_views = views_of(model.workspace.system.key)
        self.takes_distance = False
        self._types_distance = False
        self._is_slim = False
        self._on_ground: bool | None = None
        self._shown_pickers: dict[str, PickerButton] = {}
        self._explained: Sum | None = None
        self.title = SteadyLabel("title", keeps_end=True)
        self._movement = label(role="muted")
        self.manoeuvres = OptionButtons(partial(self._intention.choose, "manoeuvre"))
        self.flight = OptionButtons(lambda _: model.turn.toggle_flight())
        self._ticked = OptionButtons(self._intention.toggle_situation, "term")
        self.ground_terms = OptionButtons(self._intention.toggle_ground_term, "term")
        self._all_manoeuvres = holder(column(self.manoeuvres))
        self._manoeuvre = menu_button("", partial(self._fill_picker, "manoeuvre"), name="Manoeuvre")
        self._pickers = {field: menu_button("", partial(self._fill_picker, field)) for field in PICKERS}
        self.distance = decimal_spin("Distance", 0, 100_000, 3, unit="m")
        self.distance.setFixedWidth(scaled(104))
        self.distance.valueChanged.connect(lambda metres: self._change("distance", metres or None))
        self.situation = menu_button("Situation", self._fill_situations, tip=f"Key: {SITUATION_KEY.upper()}")
        self.more = menu_button(
            "",
            self._fill_more,
            name="More actions",
            tip=f"Use a thing, trip, disarm, grab, or try something. Key: {MORE_KEY.upper()}",
        )
        show_keyed(self.more, "More actions", MORE_KEY)
        self._rating = label(role="big")
        self._terms = label(role="muted", wrap=True)
        self.compare = button(
            "Compare…",
            self._compare,
            flat=True,
            tip="The odds of each manoeuvre, target, weapon or spell (?)",
        )
        self.tactics = TacticsNote()
        self._effect = label(role="muted", wrap=True)
        self._warning = label(role="warn", wrap=True)
        self._refusal = label(role="harm", wrap=True)
        for control in (*self._pickers.values(), self._manoeuvre, self.situation, self.more, self.compare):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the roll field.
        for control in (self.situation, self.more, self.compare):
            set_role(control, "small")
        self._give_tips()
        self._lay_out()

    def _give_tips(self) -> None:
        for key, fields in PICKER_KEYS.items():
            for field in fields:
                set_tip(self._pickers[field], f"Key: {key.upper()}")
        set_tip(self._pickers["target"], "Key: T. Or ↑ and ↓, the key on a card, or a double click on it.")
        set_tip(self._pickers["location"], "Or click the figure. The menu shows each location's key.")

    def _lay_out(self) -> None:
        """What every turn has is at the card's top or its foot, and what differs from turn to turn is between."""
        self._flow = flow(self._manoeuvre, self.flight, *self._pickers.values(), self.distance, spacing=5)
        self._choices = holder(self._flow)
        self._rated = holder(row(self._rating, (self._terms, 1), self.compare))
        self._in_force = holder(flow(self.ground_terms, self._ticked, spacing=5))
        foot = row(self.more, self.situation, (self._in_force, 1), spacing=5)
        for control in (self.more, self.situation):
            foot.setAlignment(control, Qt.AlignmentFlag.AlignBottom)
        self._foot = holder(foot)
        for part in (self._choices, self._rated, self._foot):
            make_opaque(part)
        self._heading = row((self.title, 1), self._movement)
        notes = (self._effect, self._warning, self._refusal)
        self.body.addLayout(
            column(
                self._heading,
                self._all_manoeuvres,
                self._choices,
                *notes,
                (self.tactics, 1),
                self._rated,
                self._foot,
                spacing=6,
            )
        )
        for control in (self._manoeuvre, *self._pickers.values()):
            control.hide()

    def set_slim(self, slim: bool) -> None:
        """Where height is short, the manoeuvres are a menu. Their letters work as ever."""
        if slim != self._is_slim:
            # Large text needs the whole line for the title.
            (self._heading if slim else self._flow).removeWidget(self._movement)
            (self._flow if slim else self._heading).addWidget(self._movement)
        self._is_slim = slim
        self.forget_state()

    def redraw(self, state: IntentionState) -> None:
        self.title.setText(state.title)
        self._movement.setVisible(state.movement is not None)
        if state.movement:
            self._movement.setText(state.moves)
        if state.movement and state.movement != self._explained:
            self._explained = state.movement
            self._movement.setToolTip(explanation(state.movement))
            self._movement.setAccessibleDescription(str(state.movement))
        self.manoeuvres.show_state(state.manoeuvres)
        self._all_manoeuvres.setVisible(bool(state.manoeuvres) and not self._is_slim)
        has_menu = bool(state.manoeuvres) and self._is_slim
        self._manoeuvre.setVisible(has_menu)
        if has_menu:
            show_keyed(
                self._manoeuvre, next((one.option.label for one in state.manoeuvres if one.chosen), "")
            )
        self._name_distance(state.on_ground)
        self._show_pickers({picker.field: picker for picker in state.pickers})
        self.takes_distance = state.takes_distance
        self._types_distance = self._types_distance and self.distance.hasFocus()
        # On the ground the range is a term, and the field is in sight only once it is wanted.
        is_wanted = not state.on_ground or state.distance is not None or self._types_distance
        self.distance.setVisible(state.takes_distance and is_wanted)
        show_value(self.distance, state.distance or 0)
        self.situation.setVisible(state.takes_situations)
        self.more.setVisible(state.has_more)
        self.flight.show_state(state.flight)
        self._ticked.show_state(state.situations)
        self.ground_terms.show_state(state.ground_terms)
        self._choices.setVisible(self._is_slim or bool(state.pickers or state.flight) or state.takes_distance)
        self._foot.setVisible(state.has_more or state.takes_situations or bool(state.ground_terms))
        self._rated.setVisible(bool(state.rating))
        self._rating.setText(state.rating)
        self._terms.setText(state.terms)
        self.compare.setVisible(state.can_compare)
        for note, text in (
            (self._effect, state.effect),
            (self._warning, state.warning),
            (self._refusal, state.refusal),
        ):
            note.setText(text)
            note.setVisible(bool(text))

    def _name_distance(self, on_ground: bool) -> None:
        if on_ground == self._on_ground:
            return
        self._on_ground = on_ground
        self.distance.setSpecialValueText("Measured" if on_ground else "Distance?")
        tip = (
            "A distance that you type overrides the ground's."
            if on_ground
            else "The distance between the two is remembered."
        )
        set_tip(self.distance, f"{tip} Key: {DISTANCE_KEY.upper()}")

    def _show_pickers(self, pickers: dict[str, PickerButton]) -> None:
        for field, control in self._pickers.items():
            picker = pickers.get(field)
            if picker == self._shown_pickers.get(field):
                continue
            control.setVisible(picker is not None)
            if picker:
                show_keyed(control, picker.chosen or picker.title)
                control.setAccessibleName(picker.title)
                control.setAccessibleDescription(picker.chosen)
        self._shown_pickers = pickers

    def press_letter(self, letter: str) -> bool:
        """Does what a letter stands for, and says whether it stands for anything now. May raise Refusal."""
        pickers = [
            self._pickers[field] for field in PICKER_KEYS.get(letter, ()) if field in self._shown_pickers
        ]
        if pickers:
            pickers[0].showMenu()
        elif letter == SITUATION_KEY and self.situation.isVisible():
            self.situation.showMenu()
        elif letter == MORE_KEY and self.more.isVisible():
            self.more.showMenu()
        elif letter == DISTANCE_KEY and self.takes_distance:
            self.type_distance()
        elif manoeuvre := self.manoeuvres.key_with(letter):
            self._intention.choose("manoeuvre", manoeuvre)
        elif self.flight.key_with(letter):
            self._model.turn.toggle_flight()
        else:
            return False
        return True

    def type_distance(self, first_digit: str = "") -> None:
        """Puts the keyboard in the distance, where typing replaces it."""
        self._types_distance = True
        self.distance.show()
        self.distance.setFocus()
        self.distance.selectAll()
        if first_digit:
            self.distance.lineEdit().insert(first_digit)

    def _change(self, field: str, value: object) -> None:
        if not attempt(self, lambda: self._intention.change(**{field: value})):
            self.forget_state()

    def _compare(self) -> None:
        ComparisonPopover(self.title, Comparison(self._model.turn), self._intention.choose).open()

    def _fill_picker(self, field: str, menu: QMenu) -> None:
        add_items(menu, self._intention.picker_menu(field, self._system_views.location_keys))
        if field in ("spell", "weapon"):
            give_digits(menu)
        for action in menu.actions():
            if action.isChecked():  # So that the arrows start from it.
                QTimer.singleShot(0, action, partial(menu.setActiveAction, action))
        if field == "spell":
            self._add_spell_actions(menu)

    def _add_spell_actions(self, menu: QMenu) -> None:
        if self._system_views.add_spell_actions is None:
            return
        model = self._model
        spells = SpellMenu(
            menu=menu,
            anchor=self._pickers["spell"],
            workspace=model.workspace,
            caster_id=model.turn.scene.fight.acting,
            place=model.fights.place,
            chosen=model.turn.amended().spell,
            choose=partial(self._change, "spell"),
        )
        self._system_views.add_spell_actions(spells)

    def _fill_more(self, menu: QMenu) -> None:
        fill_more_menu(menu, self.more, MoreActions(self._model.fights, self._model.turn, self._intention))

    def _fill_situations(self, menu: QMenu) -> None:
        add_items(menu, self._intention.situation_menu(self._ask_for_modifiers, self.type_distance))

    def _ask_for_modifiers(self) -> None:
        popover = Popover(self.situation, "The GM's modifiers")
        for field, text, value in self._intention.modifiers():
            box = spin(text, -1000, 1000)
            box.setValue(value)
            box.valueChanged.connect(partial(self._change, field))
            box.lineEdit().returnPressed.connect(popover.close, Qt.ConnectionType.QueuedConnection)
            popover.body.addLayout(row(label(text), STRETCH, box))
        popover.body.addLayout(row(STRETCH, button("Done", popover.close, primary=True)))
        popover.open()
