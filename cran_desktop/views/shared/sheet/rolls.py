"""Rolls made from a sheet, asked for beside the control that began them."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.kit import Popover, toast
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.panel import PromptPanel


def ask_for_dice(anchor: QWidget, rolling: Rolling, shows_odds: bool) -> None:
    """Asks for an action's dice in a popover, and tells the result."""
    window = anchor.window()
    rolling.begin()
    if rolling.is_over:
        toast(window, rolling.summary())
        return

    popover = Popover(anchor)
    panel = PromptPanel()
    panel.setMinimumWidth(scaled(380))
    panel.follow(rolling, shows_odds)
    popover.body.addWidget(panel)

    def close_when_over() -> None:
        if rolling.is_over:
            popover.close()
            toast(window, rolling.summary())

    def tell_if_abandoned() -> None:
        # A stray click closes a popover, and a wound that was just typed would seem to have been dealt.
        if not (rolling.is_over or rolling.is_kept):
            toast(window, "The dice were not rolled, so nothing has changed.")

    rolling.progressed.connect(close_when_over)
    popover.closed.connect(tell_if_abandoned)
    popover.open()
    panel.setFocus()
