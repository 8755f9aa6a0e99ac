"""What tasks, attribute rolls and spells have in common: everyone's chance, and the roll."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.session.checks import Check, CheckPreview
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.viewmodels.cran.checks import CranChecks
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    ElidedLabel,
    Row,
    SearchBox,
    SearchList,
    SimpleTable,
    allow,
    announce,
    button,
    check,
    column,
    flow,
    holder,
    label,
    row,
    scrolled,
    set_role,
    set_tip,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.panel import PromptPanel

_RESULTS = {"success": ("✓", "good"), "failure": ("✕", "harm"), "resisted": ("✕", "warn")}
LONGEST_ABOUT = 220


class CheckPanel(QWidget):
    """A subclass lays out its `chooser` with `lay_out`, and says in `chosen` what is to be tried."""

    key: str
    nothing_chosen = ""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace = workspace
        self._preferences = preferences
        self.trying = CranChecks(workspace, self.key)
        self.trying.rolled.connect(self._rolled)
        self._picked = ""  # Whom the GM chose; until then it is whoever has the best chance.
        self.title = ElidedLabel(role="title")
        self.about = label(role="muted", wrap=True)
        self.modifier = spin("Modifier", -99, 99)
        self.modifier.setKeyboardTracking(True)
        self.modifier.valueChanged.connect(self.refresh)
        self._secret = check(
            "Secret", lambda _: self.refresh(), tip="The players' window will not show the roll."
        )
        self._secret.setAccessibleName("Secret roll")
        self._foes = check("Foes too", lambda _: self.refresh(), tip="List the foes under the party.")
        self.everyone = button(
            "Roll for the party", self._roll_for_all, tip="The app rolls for each who can try."
        )
        self.table = SimpleTable(
            "Who tries",
            ("Who", "With", "Needs", "Chance", ""),
            stretch=1,
            right=(2, 3),
            empty_text="The party is empty.",
        )
        self.table.chosen.connect(self._pick)
        self.prompt = PromptPanel()
        self.prompt.other_key = self._choose_by_arrow
        for signal in (self.table.opened, self.table.clicked):
            signal.connect(lambda: self.prompt.setFocus())
        self._result = label(wrap=True)
        self._notice = label(role="muted", wrap=True)
        self._told = QFrame()
        set_role(self._told, "tile")
        self._told.setLayout(row(self._result, margin=7))

    def list_of(self, plural: str) -> SearchList:
        """A list of what can be tried, where a few letters and Enter lead to the roll."""
        table = SimpleTable(plural.capitalize(), ("",), empty_text=f"This campaign has no {plural} yet.")
        made = SearchList(SearchBox(f"Search the {plural}"), table)
        made.no_match = "Nothing matches."
        made.setFocusProxy(made.search)
        made.chosen.connect(lambda: self.start_afresh())
        made.opened.connect(lambda: self.prompt.setFocus())
        return made

    def lay_out(
        self, chooser: QLayout, corner: tuple[QWidget, ...] = (), options: tuple[QWidget, ...] = ()
    ) -> None:
        """`corner` goes beside the title, and `options` above the modifier."""
        modifier = holder(row(label("Modifier"), self.modifier))
        # In a holder the table's least height counts, which its own size policy would hide from the scroll area.
        table = holder(column(self.table))
        self._body = holder(column(*options, flow(modifier, self._secret, self._foes, spacing=8), (table, 1)))
        self._roll = holder(column(self._told, self.prompt, self._notice))
        left = holder(chooser)
        above = scrolled(column(row((self.title, 1), *corner), self.about, (self._body, 100), STRETCH))
        right = holder(column((above, 1), self._roll))
        left.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        left.setMinimumWidth(scaled(150))
        self.table.setMinimumHeight(scaled(94))
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setLayout(row((left, 30), (right, 70), spacing=14))

    def chosen(self) -> Check | None:
        raise NotImplementedError

    def describe(self) -> str:
        raise NotImplementedError

    def is_secret(self) -> bool:
        """Whether the thing chosen is itself one of the GM's secrets."""
        return False

    def start_afresh(self) -> None:
        """For another task, the best at it is offered again, and a modifier that has been rolled with goes."""
        self._picked = ""
        if self.trying.latest:
            show_value(self.modifier, 0)
        self.refresh()

    def refresh(self) -> None:
        check = self.chosen()
        self.trying.turn_to(check)
        about = self.describe() if check else self.nothing_chosen
        self.title.setText(check.name if check else "")
        self.about.setText(shortened(about, LONGEST_ABOUT))
        set_tip(self.about, about if len(about) > LONGEST_ABOUT else "")
        for part in (self._body, self._roll):
            part.setVisible(check is not None)
        party = self.workspace.sheets("party")
        people = {one.id: one for one in (*party, *(self.trying.foes() if self._foes.isChecked() else ()))}
        prospects = {key: self.trying.prospect(one) for key, one in people.items()}
        outcomes = self.trying.outcomes
        self.table.set_rows(self._row(one, prospects[key], outcomes.get(key)) for key, one in people.items())
        self.table.setColumnHidden(3, not self._preferences.shows_odds)
        best = max((one.id for one in party), key=lambda key: prospects[key].chance, default="")
        self.table.choose(self._picked if self._picked in people else best)
        allow(self.everyone, "" if any(prospects[one.id].target for one in party) else "Nobody can try this.")
        self._show_result(self.trying.latest)
        self._ask(people.get(self.table.chosen_key()))

    def _row(self, character: Character, prospect: CheckPreview, outcome: Outcome[Character] | None) -> Row:
        mark, tone = _RESULTS[outcome.result.verdict] if outcome else ("", "")
        mark += f" by {outcome.result.margin}" if outcome and outcome.result.margin else ""
        if prospect.target is None:
            return Row(character.id, (character.name, prospect.obstacle, "", "", mark), muted=True)
        chance = percent(prospect.chance) if self._preferences.shows_odds else ""
        exactly = f"Exactly {prospect.chance}" if chance else ""
        return Row(
            character.id,
            (character.name, prospect.using, f"≤ {plain(prospect.target.value)}", chance, mark),
            tips={2: str(prospect.target), 3: exactly, 4: outcome.lines[0].text if outcome else ""},
            tones={4: tone, 0: "" if character.role == "party" else "foes"},
        )

    def _show_result(self, latest: list[Outcome[Character]]) -> None:
        self._told.setVisible(bool(latest))
        if len(latest) == 1:
            mark, tone = _RESULTS[latest[0].result.verdict]
            self._result.setText(f"{mark}  {latest[0].lines[0].text}")
            set_role(self._result, tone)
        elif latest:
            successes = sum(one.result.verdict == "success" for one in latest)
            verb = "succeeds" if successes == 1 else "succeed"
            self._result.setText(f"{successes} of {len(latest)} {verb}.")
            set_role(self._result, "strong")

    def _ask(self, character: Character | None) -> None:
        why_secret = "It is marked as secret in the campaign." if self.is_secret() else ""
        why_secret = why_secret or (self.trying.why_secret(character) if character else "")
        self.trying.secret = self._secret.isChecked() or self.is_secret()
        rolling = self.trying.rolling(character) if character else None
        if rolling:
            self.prompt.follow(rolling, self._preferences.shows_odds)
            self._notice.setText(f"Kept from the players. {why_secret}" if why_secret else "")
        else:
            self.prompt.clear()
            obstacle = self.trying.prospect(character).obstacle if character else ""
            self._notice.setText(f"No roll for {character.name}: {obstacle}." if character else "")
        self._notice.setVisible(bool(self._notice.text()))

    def _pick(self, sheet_id: str) -> None:
        self._picked = sheet_id
        self.refresh()

    def _choose_by_arrow(self, event: QKeyEvent) -> bool:
        """So that the GM can go round the table, typing each player's dice."""
        if is_arrow := event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.table.keyPressEvent(event)
        return is_arrow

    def _roll_for_all(self) -> None:
        self.trying.roll_for_all(self.workspace.sheets("party"))

    def _rolled(self) -> None:
        self.refresh()
        announce(self, self._result.text())
