"""The panel that brings party members, foes and objects into a fight."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from cran_desktop.rules.combat.fight import MAX_ROUND
from cran_desktop.rules.combat.sides import MAX_COMBATANTS
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants, AddState, Arrival
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    Chips,
    Pane,
    SearchBox,
    SimpleTable,
    allow,
    attempt,
    button,
    check,
    column,
    combo,
    fill_combo,
    flow,
    flush_typing,
    guarded,
    holder,
    label,
    row,
    scrolled,
    set_tip,
    spin,
    tab_through,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.quick_form import QuickForm

USUAL_SIDE = "Their usual side"
FORM_COLUMNS = 4
COUNT_WIDTH = 66
LOWEST_LIST = 140
ARRIVAL_WIDTH = 110
LISTED = "listed"
_SOURCES = {LISTED: "From the campaign", "foe": "Quick foe", "object": "Quick object"}


class AddPanel(QWidget, Pane[AddState]):
    """A search of the campaign, and the quick forms. Enter adds from any field, and `added` is then called."""

    def __init__(self, model: AddCombatants, added: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._model = model
        self._added = added
        self._fight_id = ""
        self._forms: dict[str, QuickForm] = {}
        system = model.workspace.system
        self._form_types = {"foe": system.quick_foe}
        if system.quick_object:
            self._form_types["object"] = system.quick_object
        self.source = Chips("What to add")
        self.source.set_options([(key, _SOURCES[key]) for key in (LISTED, *self._form_types)], LISTED)
        self.search = SearchBox("Who joins", "Type how many and a name, then Enter")
        self.table = SimpleTable(
            "Party members, foes and objects",
            ["Name", "In short", "Threat"],
            empty_text="Nobody by that name. Try a quick foe.",
        )
        self.search.steer(self.table)
        self._pages = QStackedWidget()
        # It takes what room is left, where its own wish would make the column scroll.
        self._pages.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._pages.setMinimumHeight(scaled(LOWEST_LIST))
        self._pages.addWidget(holder(column(self.search, self.table)))
        self.count = spin("How many", 1, MAX_COMBATANTS)
        self.side = combo("Side")
        self.side.setEditable(True)
        self.hidden = check("Hidden", tip="The players' window shows no trace of them until you reveal them.")
        self.arrival = spin("The round of arrival", 1, MAX_ROUND)
        self.arrival.setPrefix("Round ")
        self.arrival.setSpecialValueText("At once")
        set_tip(self.arrival, "Reinforcements arrive as that round begins, where you put their tokens.")
        self.count.setFixedWidth(scaled(COUNT_WIDTH))
        self.arrival.setFixedWidth(scaled(ARRIVAL_WIDTH))
        self._party = button("Add the whole party", self._add_party)
        options = flow(label("How many"), self.count, self.side, self.arrival, self.hidden)
        buttons = row(self._party, STRETCH, button("Add", self._add, primary=True, name="Add to the fight"))
        self.setLayout(column(self.source, (self._pages, 1), options, buttons))
        self.source.chosen.connect(self._show_source)
        self.search.textChanged.connect(self._searched)
        self.table.opened.connect(guarded(self, self._add))

    def redraw(self, state: AddState) -> None:
        if state.fight_id != self._fight_id:
            self._fight_id = state.fight_id
            self._start_afresh()
        self.table.set_rows(state.rows)
        if not self.table.chosen_key():
            self._choose_best()
        fill_combo(self.side, [(side, side) for side in (USUAL_SIDE, *state.sides)], self.side.currentText())
        self.arrival.setMinimum(state.round)
        allow(self._party, state.why_not_party)

    def _start_afresh(self) -> None:
        """How one fight's newcomers joined does not hold for another's."""
        self.side.setCurrentText(USUAL_SIDE)
        self.arrival.setValue(self.arrival.minimum())
        self.hidden.setChecked(False)

    def _choose_best(self) -> None:
        self.table.choose(self.table.rows[0].key if self.table.rows else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            attempt(self, self._add)
        else:
            super().keyPressEvent(event)

    def take_keyboard(self) -> None:
        """Puts the keyboard in the search or the quick form's name, where typing replaces what is there."""
        if form := self._forms.get(self.source.chosen_key()):
            form.select_name()
        else:
            self.search.setFocus()
            self.search.selectAll()

    def start_search(self, text: str) -> None:
        self.source.set_chosen(LISTED)
        self._show_source(LISTED)
        self.search.setText(text)

    def _searched(self, text: str) -> None:
        self._model.typed = text
        self.count.setValue(self._model.count_typed)
        self.show_state(self._model.state())
        self._choose_best()

    def _show_source(self, source: str) -> None:
        if source != LISTED and source not in self._forms:
            self._add_form(source)
        self._pages.setCurrentIndex([LISTED, *self._forms].index(source))
        self.take_keyboard()

    def _add_form(self, source: str) -> None:
        form = QuickForm(self._model.workspace, self._form_types[source], FORM_COLUMNS)
        self._forms[source] = form
        self._pages.addWidget(holder(column((scrolled(form), 1), form.result)))
        tab_through(self.table, form)

    def _arrival(self) -> Arrival:
        flush_typing()
        side = self.side.currentText().strip()
        side = "" if side == USUAL_SIDE else side
        return Arrival(self.count.value(), side, self.hidden.isChecked(), self.arrival.value())

    def _add(self) -> None:
        arrival = self._arrival()
        if form := self._forms.get(self.source.chosen_key()):
            self._model.add_quick(form.filled_in(), arrival)
            form.select_name()
        else:
            self._model.add_listed(self.table.chosen_key(), arrival)
            self.search.clear()
            self.search.setFocus()
        self._added()

    def _add_party(self) -> None:
        self._model.add_party(self._arrival())
        self._added()
