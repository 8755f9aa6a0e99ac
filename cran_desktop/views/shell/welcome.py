"""What a library with no campaign shows."""

from PySide6.QtCore import Qt
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.runtime.paths import RESOURCES
from cran_desktop.views.kit import CARD_GAP, STRETCH, Card, column, holder, label, row
from cran_desktop.views.kit.theme import scaled

Offer = tuple[str, str, list[QWidget]]


def _card(title: str, text: str, buttons: list[QWidget]) -> Card:
    card = Card()
    card.setAccessibleName(title)
    card.body.addLayout(
        column(label(title, "subtitle"), label(text, "muted", wrap=True), STRETCH, *buttons, margin=6)
    )
    return card


class Welcome(QWidget):
    def __init__(self, offers: list[Offer]) -> None:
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
        cards = row(*((_card(*offer), 1) for offer in offers), spacing=CARD_GAP)
        middle = holder(column(row(STRETCH, icon, STRETCH), heading, purpose, cards, credit, spacing=18))
        middle.setMaximumWidth(scaled(920))
        self.setLayout(column(STRETCH, row(STRETCH, (middle, 100), STRETCH), STRETCH, STRETCH, margin=24))
