"""Putting a handout up from anywhere in the window, and the button that takes it down."""

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.players.presenter import Presenter
from cran_desktop.viewmodels.session.handouts import HandoutsModel
from cran_desktop.viewmodels.shared.portraits import picture_filter
from cran_desktop.views.kit import button, label, row
from cran_desktop.views.kit.file_dialogs import ask_to_open
from cran_desktop.views.shared.window import AppWindow


class _Notice(QWidget):
    """Stands in the status line while a handout is up, so that it is not forgotten over a fight."""

    def __init__(self, window: AppWindow, presenter: Presenter) -> None:
        super().__init__()
        self._presenter = presenter
        self._text = label(role="accent")
        take_down = button(
            "Take down", presenter.take_down, small=True, name="Take down the handout", tip="Shift+F5"
        )
        self.setLayout(row(self._text, take_down))
        window.statusBar().addPermanentWidget(self)
        presenter.changed.connect(self.refresh)
        window.workspace.changed.connect(self.refresh)
        window.workspace.closed.connect(self._leave)

    def refresh(self) -> None:
        handout = self._presenter.handout
        self._text.setText(f"The players see “{shortened(handout.name, 40)}”" if handout else "")
        self.setVisible(handout is not None)

    def _leave(self) -> None:
        self._presenter.changed.disconnect(self.refresh)
        self.hide()
        self.deleteLater()


def put_up(window: AppWindow, model: HandoutsModel) -> None:
    """Shows the chosen handout, and opens the players' window if it is closed."""
    model.put_up()
    (window.findChild(_Notice) or _Notice(window, model.presenter)).refresh()
    if model.presenter.window is None:
        window.toggle_players_window()


def show_a_picture(window: AppWindow) -> None:
    """Asks for a picture, keeps it as a handout and puts it up."""
    if chosen := ask_to_open(window, "Show a picture to the players", picture_filter()):
        model = HandoutsModel(window.workspace, window.preferences, ScreenLink())
        model.add_file(chosen[0])
        put_up(window, model)
