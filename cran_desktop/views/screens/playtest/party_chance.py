"""The party's chance in a fight that is being prepared."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.viewmodels.playtest.party_chance import PartyChanceModel, PartyChanceState
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Badge, ElidedLabel, OddsBar, Pane, button, column, label, row, set_tip


class PartyChance(QWidget, Pane[PartyChanceState]):
    """The chance in words over a bar, with a button to the Playtest screen. It simulates only while it can be seen."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._model = PartyChanceModel(workspace, self)
        self._model.changed.connect(self._refresh)
        self._text = ElidedLabel(role="strong")
        self._verdict = Badge()
        self._details = label(role="small", wrap=True)
        self._tune = button(
            "Tune",
            self._model.open_tuning,
            small=True,
            name="Tune this fight",
            tip="Ways to make it easy, hard or deadly.",
        )
        self._bar = OddsBar("Chance to win", main=0)
        self._playtest = button(
            "Playtest",
            self._model.open_playtest,
            small=True,
            name="Playtest this fight",
            tip="Rounds, risks and what-ifs for this fight.",
        )
        self.setLayout(
            column(
                row((self._text, 1), self._verdict, self._tune, self._playtest),
                self._bar,
                self._details,
                spacing=4,
            )
        )
        self._refresh()

    def show_scene(self, scene: Scene | None) -> None:
        self._model.follow(scene)

    def redraw(self, state: PartyChanceState) -> None:
        self._text.setText(state.text)
        self._verdict.setVisible(state.verdict is not None)
        if state.verdict:
            self._verdict.set(*state.verdict)
        set_tip(self._verdict, state.basis)
        set_tip(self._details, state.basis)
        self._details.setText(state.details)
        for widget in (self._tune, self._playtest, self._details):
            widget.setVisible(state.can_playtest)
        self._bar.set_parts(state.chances)

    def _refresh(self) -> None:
        self.show_state(self._model.state())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._model.set_watched(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._model.set_watched(False)
