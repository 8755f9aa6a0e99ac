"""The Sample fight tab: any one of the simulated fights, step by step on its map and in its log."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from cran_desktop.viewmodels.ground.building import portraits_in
from cran_desktop.viewmodels.playtest.playback import PlaybackKeys
from cran_desktop.viewmodels.playtest.sample import MomentState, SampleState, sample_state
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.views.kit import (
    CARD_GAP,
    Card,
    ElidedLabel,
    Pane,
    SimpleTable,
    allow,
    button,
    column,
    label,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.ground import GroundCanvas
from cran_desktop.views.shared.log.lines import LogLines
from cran_desktop.views.shared.maps.pictures import PictureFeed


class SamplePage(QWidget, Pane[SampleState]):
    """A fight's number and the controls that play it, over its map, its log and how everyone is doing."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._model = model
        playback = model.playback
        self._number = spin("Number of the sample fight", 1, 1)
        self._number.valueChanged.connect(lambda number: model.choose(sample_number=number - 1))
        self._next = button("Next fight", self._number.stepUp)
        defeat = button("Next defeat", model.find_defeat, tip="The next fight that the party does not win.")
        self._result = ElidedLabel(role="strong")
        self._play = button("Play", playback.play_or_pause, primary=True, tip="P")
        self._play.setFixedWidth(scaled(76))
        back = button("‹", partial(playback.step, -1), name="Step back", tip="Step back (,)")
        forward = button("›", partial(playback.step, 1), name="Step on", tip="Step on (.)")
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName("Step of the sample fight")
        self._slider.valueChanged.connect(playback.go_to)
        self._when = label(role="muted")
        self._when.setMinimumWidth(scaled(64))
        controls = Card()
        controls.body.addLayout(
            column(
                row(label("Fight no."), self._number, self._next, defeat, (self._result, 1)),
                row(self._play, back, forward, (self._slider, 1), self._when),
            )
        )

        self.canvas = GroundCanvas()
        self.canvas.setAccessibleName("Map of the sample fight")
        self.canvas.set_tool(PlaybackKeys(playback))
        PictureFeed(self.canvas, model.workspace)
        self._map = Card()
        self._map.body.addWidget(self.canvas)
        self.log = LogLines("Log of the sample fight")
        log = Card()
        log.body.addWidget(self.log)
        self._people = SimpleTable("How everyone is", ["Name", "Side", "State", "Health"], right=[3])
        people = Card()
        people.body.addWidget(self._people)
        self._people.setMinimumWidth(scaled(320))
        self._told = column((log, 1), (people, 1), spacing=CARD_GAP)
        below = row((self._map, 5), (self._told, 3), spacing=CARD_GAP)
        self.setLayout(column(controls, (below, 1), spacing=CARD_GAP))
        playback.changed.connect(self.refresh)
        playback.walked.connect(self._show_ground)

    def refresh(self) -> None:
        if self._model.setup:
            self.show_state(sample_state(self._model))
            self._show_ground()

    def redraw(self, state: SampleState) -> None:
        with QSignalBlocker(self._number):
            self._number.setMaximum(state.last_number)
        show_value(self._number, state.number)
        allow(self._next, state.why_no_next)
        self._show_moment(state.moment)

    def _show_moment(self, moment: MomentState) -> None:
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(moment.last_step)
            self._slider.setValue(moment.step)
        self._play.setText("Pause" if moment.is_playing else "Play")
        self._when.setText(moment.when)
        self._result.setText(moment.result)
        self.log.show_lines(moment.log)
        self._people.set_rows(moment.people)
        self._map.setVisible(moment.on_ground)
        directions = self._told.Direction
        self._told.setDirection(directions.TopToBottom if moment.on_ground else directions.LeftToRight)
        if moment.on_ground:
            self._show_ground()
            for point in self._model.playback.in_play():
                self.canvas.keep_in_view(point)

    def _show_ground(self) -> None:
        playback = self._model.playback
        if playback.steps and playback.steps[0].scene.on_ground:
            portraits = portraits_in(self._model.workspace, playback.steps[0].scene)
            self.canvas.show_state(playback.ground(portraits))

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._model.playback.pause()
