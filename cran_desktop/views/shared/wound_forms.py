"""Damage and healing that the GM deals out directly."""

from collections.abc import Callable
from random import Random

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.views.kit import STRETCH, Popover, button, check, combo, fill_combo, row


def _ask(
    anchor: QWidget,
    verb: str,
    title: str,
    extras: list[QWidget],
    random: Random,
    use: Callable[[int], object],
) -> None:
    popover = Popover(anchor, title)
    amount = QLineEdit(placeholderText="A number, or dice such as 2d6+1")
    amount.setAccessibleName("Amount")
    amount.setMinimumWidth(amount.fontMetrics().horizontalAdvance(amount.placeholderText()) + 30)

    def confirm() -> None:
        dice = parse_dice(amount.text())
        use(max(0, dice.roll(random) + dice.constant))
        popover.close()

    ok = button(verb, confirm, primary=True)
    for widget in (amount, *extras):
        if isinstance(widget, QLineEdit):
            widget.returnPressed.connect(ok.click)
        popover.body.addWidget(widget)
    popover.body.addLayout(row(STRETCH, ok))
    popover.open()


def _where(options: list[tuple[str, str]], chosen: str) -> QComboBox:
    box = combo("Location")
    fill_combo(box, options, chosen)
    return box


def ask_for_damage(
    anchor: QWidget,
    locations: list[str],
    chosen: str,
    random: Random,
    deal: Callable[[Harm], object],
    name: str = "",
) -> None:
    """Opens a form for damage. With no `locations`, it asks for neither a location nor a type of damage."""
    where = _where([(one, one.capitalize()) for one in locations], chosen)
    ignores = check("Ignores armour")
    kind = QLineEdit(placeholderText="Type, such as fire (optional)")
    kind.setAccessibleName("Type of damage")

    def use(amount: int) -> None:
        harm = Harm(amount=amount, ignores_armour=ignores.isChecked(), damage_type=kind.text().strip())
        deal(harm.but(location=where.currentData()) if locations else harm)

    _ask(
        anchor,
        "Deal damage",
        f"Damage to {name}" if name else "Deal damage",
        [where, kind, ignores] if locations else [ignores],
        random,
        use,
    )


def ask_for_healing(
    anchor: QWidget, locations: list[str], random: Random, heal: Callable[[int, str], object], name: str = ""
) -> None:
    where = _where([("", "Everywhere at once"), *((one, one.capitalize()) for one in locations)], "")
    _ask(
        anchor,
        "Heal",
        f"Heal {name}".strip(),
        [where] if locations else [],
        random,
        lambda amount: heal(amount, where.currentData()),
    )
