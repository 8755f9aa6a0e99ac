"""The Playtest screen: simulated fights, and what-ifs about them."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.playtest.lab import Lab, Study
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CARD_GAP, Card, EmptyState, TabBar, button, column, row
from cran_desktop.views.screens.playtest.experiments import SideBySidePage, WhatIfPage
from cran_desktop.views.screens.playtest.outcome import OutcomePage
from cran_desktop.views.screens.playtest.page import PlaytestPage
from cran_desktop.views.screens.playtest.sample import SamplePage
from cran_desktop.views.screens.playtest.set_up import SetUp
from cran_desktop.views.shared.screen import Screen

TABS: dict[Study, tuple[str, type[PlaytestPage]]] = {
    "outcome": ("Outcome", OutcomePage),
    "sample": ("Sample fight", SamplePage),
    "what if": ("What if", WhatIfPage),
    "side by side": ("Side by side", SideBySidePage),
}


class PlaytestScreen(Screen):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.lab = lab = Lab(workspace, self)
        self.set_up = SetUp(lab)
        self.tabs = TabBar()
        self._stack = QStackedWidget()
        self.tabs.setAccessibleName("Study")
        self.tabs.setExpanding(False)
        self.pages: dict[Study, PlaytestPage] = {}
        for study, (title, page_type) in TABS.items():
            self.tabs.addTab(title)
            self.pages[study] = page_type(lab)
            self._stack.addWidget(self.pages[study])
        self._go = button("", self._go_and_fix, primary=True)
        self._empty = EmptyState("", "", self._go)
        self._empty_card = Card()
        self._empty_card.body.addWidget(self._empty)
        self._stack.addWidget(self._empty_card)
        studies = column(self.tabs, (self._stack, 1), spacing=6)
        self.setLayout(row(self.set_up, (studies, 1), spacing=CARD_GAP, margin=CARD_GAP))
        self.tabs.currentChanged.connect(lambda at: lab.choose(study=list(TABS)[at]))
        lab.changed.connect(self._show_choices)
        lab.advanced.connect(self._show_result)
        self.add_command("Stop the simulation", "Esc", lab.stop)

    def refresh(self) -> None:
        self.lab.follow_the_table()

    def reveal(self, subject: str) -> None:
        self.lab.choose(fight_id=subject, study="outcome")

    def _go_and_fix(self) -> None:
        lab = self.lab
        self.workspace.revealed.emit(
            ScreenLink("campaign", "rules/")
            if lab.study == "side by side"
            else ScreenLink("fight", lab.fight_id)
        )

    def _show_choices(self) -> None:
        lab = self.lab
        self.tabs.setCurrentIndex(list(TABS).index(lab.study))
        self.set_up.show_choices()
        if lab.job:
            self.pages[lab.study].show_choices()
        elif lab.study == "side by side":
            self._empty.set_text("Nothing to compare yet", "Give the campaign two weapons or more.")
        elif lab.scene:
            self._empty.set_text(
                "This fight has no two sides standing", "Add someone to fight, or choose another fight."
            )
        else:
            self._empty.set_text(
                "No fight to simulate", "Prepare a fight, and see here how it is likely to go."
            )
        self._go.setText("Open the campaign" if lab.study == "side by side" else "Go to the fight screen")
        self._stack.setCurrentWidget(self.pages[lab.study] if lab.job else self._empty_card)
        self._show_result()

    def _show_result(self) -> None:
        self.set_up.show_progress()
        if self.lab.job:
            self.pages[self.lab.study].show_result()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()  # Takes up what hiding had stopped.

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.lab.background.rest()
