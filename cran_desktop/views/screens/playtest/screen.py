"""The Playtest screen: simulated fights, and what-ifs about them."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from cran_desktop.viewmodels.playtest.screen import NothingToSimulate, PlaytestModel, Study
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CARD_GAP, Card, EmptyState, Pane, TabBar, button, column, row
from cran_desktop.views.screens.playtest.experiments import SideBySidePage, WhatIfPage
from cran_desktop.views.screens.playtest.outcome import OutcomePage
from cran_desktop.views.screens.playtest.sample import SamplePage
from cran_desktop.views.screens.playtest.set_up import SetUpCard
from cran_desktop.views.screens.playtest.tune import TunePage
from cran_desktop.views.shared.screen import Screen

TITLES: dict[Study, str] = {
    "outcome": "Outcome",
    "sample": "Sample fight",
    "tune": "Tune this fight",
    "what if": "What if",
    "side by side": "Side by side",
}


class _EmptyCard(Card, Pane[NothingToSimulate]):
    """Stands in place of a tab that has nothing to simulate."""

    def __init__(self, model: PlaytestModel) -> None:
        super().__init__()
        self._go = button("", model.go_and_fix, primary=True)
        self._advice = EmptyState("", "", self._go)
        self.body.addWidget(self._advice)

    def redraw(self, state: NothingToSimulate) -> None:
        self._advice.set_text(state.title, state.advice)
        self._go.setText(state.go_label)


class PlaytestScreen(Screen):
    """The choices on the left, and a tab for each study. Hidden, it simulates nothing."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.model = PlaytestModel(workspace, self)
        self.set_up = SetUpCard(self.model)
        self.tabs = TabBar()
        self.tabs.setAccessibleName("Study")
        self.tabs.setExpanding(False)
        self.pages: dict[Study, OutcomePage | SamplePage | TunePage | WhatIfPage | SideBySidePage] = {
            "outcome": OutcomePage(self.model),
            "sample": SamplePage(self.model),
            "tune": TunePage(self.model),
            "what if": WhatIfPage(self.model),
            "side by side": SideBySidePage(self.model),
        }
        self._empty = _EmptyCard(self.model)
        self._stack = QStackedWidget()
        for study, title in TITLES.items():
            self.tabs.setTabVisible(self.tabs.addTab(title), self.model.offers(study))
            self._stack.addWidget(self.pages[study])
        self._stack.addWidget(self._empty)
        self._stack.currentChanged.connect(self._fit_open_tab)
        studies = column(self.tabs, (self._stack, 1), spacing=6)
        self.setLayout(row(self.set_up, (studies, 1), spacing=CARD_GAP, margin=CARD_GAP))

        self.tabs.currentChanged.connect(self._open_tab)
        self.model.changed.connect(self._show_model)
        self.add_command("Stop the simulation", "Esc", self.model.stop)
        playback = self.model.playback
        self._watching = [
            self.add_command("Play or pause the sample fight", "P", playback.play_or_pause),
            self.add_command("Step back in the sample fight", ",", partial(playback.step, -1)),
            self.add_command("Step on in the sample fight", ".", partial(playback.step, 1)),
        ]

    def refresh(self) -> None:
        self.model.follow_the_table()

    def reveal(self, subject: str) -> None:
        self.model.reveal(subject)

    def _open_tab(self, index: int) -> None:
        self.model.choose(study=list(TITLES)[index])

    def _fit_open_tab(self) -> None:
        """A closed tab is not resized, so the room that it last needed must not keep the screen large."""
        for page in self.pages.values():
            is_open = page is self._stack.currentWidget()
            policy = QSizePolicy.Policy.Preferred if is_open else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)

    def _show_model(self) -> None:
        """Only the open tab is kept up to date."""
        study = self.model.choices.study
        self.tabs.setCurrentIndex(list(TITLES).index(study))
        self.set_up.refresh()
        for command in self._watching:
            command.setEnabled(study == "sample" and self.model.job is not None)
        if self.model.job:
            self.pages[study].refresh()
            self._stack.setCurrentWidget(self.pages[study])
        else:
            self._empty.show_state(self.model.nothing_to_simulate())
            self._stack.setCurrentWidget(self._empty)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()  # Takes up what hiding had stopped.

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.model.shut_down()
