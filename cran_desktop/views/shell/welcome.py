"""What a library with no campaign shows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.viewmodels.shell.campaign_menu import play_sample
from cran_desktop.views.dialogs.campaigns import ask_for_campaign
from cran_desktop.views.kit import CARD_GAP, STRETCH, Card, button, column, holder, label, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.window import AppWindow


def _card(title: str, text: str, buttons: list[QWidget]) -> Card:
    card = Card()
    card.setAccessibleName(title)
    card.body.addLayout(
        column(label(title, "subtitle"), label(text, "muted", wrap=True), STRETCH, *buttons, margin=6)
    )
    return card


def _cards(window: AppWindow, ask_for_files: Callable[[], object]) -> list[Card]:
    samples: list[QWidget] = []
    starts: list[QWidget] = []
    for system in SYSTEMS.values():
        play = partial(play_sample, window.campaigns, window.preferences, system)
        samples.append(button(f"A {system.title} fight", play, primary=not samples))
        starts.append(button(f"New {system.title} campaign…", partial(ask_for_campaign, window, system.key)))
    return [
        _card(
            "Play the sample",
            "A ready party in a ready fight. The quickest way to see how it all works.",
            samples,
        ),
        _card(
            "Start a campaign",
            "For the GM. Begin with the starter's lists or the bare rules, and change whatever you like.",
            starts,
        ),
        _card(
            "Open a file",
            "For a player: the pack or the character that your GM sent. You can also drop it on this window.",
            [button("Open a file…", ask_for_files)],
        ),
    ]


class Welcome(QWidget):
    """The three ways to begin: the sample, a new campaign, or a file."""

    def __init__(self, window: AppWindow, ask_for_files: Callable[[], object]) -> None:
        super().__init__()
        icon = QSvgWidget(str(RESOURCES / "icons" / "cran-desktop.svg"))
        icon.setFixedSize(scaled(96), scaled(96))
        heading = label("CRAN Desktop", "big")
        purpose = label(
            "Character sheets and combat, at the table and at home. Everything stays on this computer."
        )
        authors = [f"{system.title}, by {system.author}" for system in SYSTEMS.values()]
        credit = label(" · ".join(authors), "small", wrap=True)
        purpose.setWordWrap(True)
        for line in (heading, purpose, credit):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cards = row(*((card, 1) for card in _cards(window, ask_for_files)), spacing=CARD_GAP)
        middle = holder(column(row(STRETCH, icon, STRETCH), heading, purpose, cards, credit, spacing=18))
        middle.setMaximumWidth(scaled(920))
        self.setLayout(column(STRETCH, row(STRETCH, (middle, 100), STRETCH), STRETCH, STRETCH, margin=24))
