"""Bringing party members, foes and objects into a fight."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from cran_desktop.rules.analysis import threat
from cran_desktop.rules.combat.fight import FOES, PARTY
from cran_desktop.rules.combat.sides import MAX_COMBATANTS
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.fight.add_combatants import AddCombatants, Arrival, read_request
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.views.kit import (
    ENTER,
    STRETCH,
    Chips,
    RecordForm,
    Row,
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
    spin,
)

USUAL_SIDE = "Their usual side"
FORM_COLUMNS = 4
_SOURCES = (("listed", "From the campaign"), ("foe", "Quick foe"), ("object", "Quick object"))


class AddPanel(QWidget):
    def __init__(self, fights: Fights, added: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._fights = fights
        self._muster = AddCombatants(fights)
        self._added = added
        self._listed: dict[str, Sheet] = {}
        system = fights.workspace.system
        self.source = Chips("What to add")
        self.source.set_options(_SOURCES, "listed")
        self.search = SearchBox("Who joins", "Type how many and a name, then Enter")
        self.table = SimpleTable(
            "Party members, foes and objects",
            ["Name", "In short", "Threat"],
            empty_text="Nobody by that name. Try a quick foe.",
        )
        self._types: dict[str, type[Checked]] = {"foe": system.quick_foe, "object": system.quick_object}
        self._forms: dict[str, RecordForm] = {}
        self.search.steer(self.table)
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(column(self.search, self.table)))
        self.count = spin("How many", 1, MAX_COMBATANTS)
        self.side = combo("Side")
        self.side.setEditable(True)
        self.hidden = check("Hidden", tip="The players' window shows no trace of them until you reveal them.")
        self._party = button("Add the whole party", self._add_party)
        options = flow(label("How many"), self.count, self.side, self.hidden)
        buttons = row(self._party, STRETCH, button("Add", self._add, primary=True, name="Add to the fight"))
        self.setLayout(column(self.source, (self._pages, 1), options, buttons))
        self.setFocusProxy(self.search)
        self.source.chosen.connect(self._show_source)
        self.search.textChanged.connect(self._searched)
        self.table.opened.connect(guarded(self, self._add))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter adds, from any field."""
        if event.key() in ENTER:
            attempt(self, self._add)
        else:
            super().keyPressEvent(event)

    def start_search(self, text: str) -> None:
        self.source.set_chosen("listed")
        self._show_source("listed")
        self.search.setText(text)

    def refresh(self) -> None:
        scene = self._fights.scene
        workspace = self._fights.workspace
        assert scene
        self._listed = {
            sheet.id: sheet for sheet in self._muster.candidates(read_request(self.search.text())[1])
        }
        self.table.set_rows(
            Row(
                sheet.id,
                [sheet.name, workspace.system.summary(scene.campaign, sheet), _kind(sheet)],
                tips={0: sheet.description, 2: threat.meaning(sheet.threat)},
                tones={1: "muted", 2: "party" if sheet.role == "party" else "muted"},
            )
            for sheet in self._listed.values()
        )
        if not self.table.chosen_key():
            self.table.choose(next(iter(self._listed), ""))
        sides = dict.fromkeys([USUAL_SIDE, PARTY, FOES, *(one.side for one in scene.fight.combatants)])
        fill_combo(self.side, [(side, side) for side in sides], self.side.currentText())
        absent = [one for one in workspace.headings(Sheet, "party") if one.id not in scene.sheets]
        allow(self._party, "" if absent else "Nobody of the party is left to add.")

    def _searched(self) -> None:
        self.count.setValue(read_request(self.search.text())[0] or 1)
        self.refresh()
        self.table.choose(next(iter(self._listed), ""))

    def _show_source(self, source: str) -> None:
        if source in self._types and source not in self._forms:
            self._forms[source] = RecordForm(self._types[source], columns=FORM_COLUMNS)
            self._pages.addWidget(scrolled(self._forms[source]))
            before: QWidget = self.table
            for editor in self._forms[source].editors.values():
                QWidget.setTabOrder(before, editor.widget)
                before = editor.widget
        self._pages.setCurrentIndex(["listed", *self._forms].index(source))
        first = self._forms[source].widget("name") if source in self._forms else self.search
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.selectAll()

    def _arrival(self) -> Arrival:
        flush_typing()
        side = self.side.currentText().strip()
        return Arrival(self.count.value(), "" if side == USUAL_SIDE else side, self.hidden.isChecked())

    def _add(self) -> None:
        source = self.source.chosen_key()
        arrival = self._arrival()
        if source in self._forms:
            self._muster.add_quick(self._types[source](**self._forms[source].values()), arrival)
        elif sheet := self._listed.get(self.table.chosen_key()):
            self._muster.add(sheet, arrival)
            self.search.clear()
        else:
            raise Refusal("Nobody of that name is left to add. Try fewer letters, or a quick foe.")
        self._added()

    def _add_party(self) -> None:
        self._muster.add_party(self._arrival())
        self._added()


def _kind(sheet: Sheet) -> str:
    return "party" if sheet.role == "party" else "object" if sheet.is_object else sheet.threat
