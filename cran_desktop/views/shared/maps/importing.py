"""Importing maps in the window: a bar with the progress and Cancel, and a word when each is done or refused."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from cran_desktop.viewmodels.maps.importer import ImportState, MapImporter, Receiver, importer_of
from cran_desktop.viewmodels.maps.reading import NAME_FILTER, ImportedMap, MapSource
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import ElidedLabel, Pane, announce, button, column, flush_typing, row, toast
from cran_desktop.views.kit.file_dialogs import ask_to_open
from cran_desktop.views.kit.layout import outermost
from cran_desktop.views.kit.theme import scaled

_WIDTH = 520
_ABOVE_TOASTS = 84


def import_maps(
    widget: QWidget, workspace: Workspace, sources: Iterable[MapSource], receive: Receiver
) -> None:
    """Imports each source, and calls `receive` with its map, which must store it. The window stays in use."""
    window = outermost(widget)
    importer = importer_of(workspace)
    if not any(bar.importer is importer for bar in window.findChildren(ImportBar)):
        workspace.closed.connect(ImportBar(window, importer).deleteLater)
    for source in sources:
        importer.start(source, partial(_hand_over, receive))
        announce(window, "Importing a map.")


def ask_for_map_files(widget: QWidget) -> list[Path]:
    return ask_to_open(widget, "Choose a picture or a Universal VTT file", NAME_FILTER)


def _hand_over(receive: Receiver, imported: ImportedMap) -> None:
    flush_typing()
    receive(imported)


class ImportBar(QFrame, Pane[ImportState]):
    """What an importer is doing, over the foot of the window. It is hidden while that is nothing."""

    def __init__(self, window: QWidget, importer: MapImporter) -> None:
        super().__init__(window)
        self.importer = importer
        self.setProperty("role", "card")
        self._text = ElidedLabel("")
        self._bar = QProgressBar(maximum=100, textVisible=False)
        self._bar.setAccessibleName("Importing a map")
        self.cancel = button("Cancel", importer.cancel)
        self.cancel.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row((column(self._text, self._bar, spacing=6), 1), self.cancel, spacing=14, margin=12))
        importer.advanced.connect(self._follow)
        importer.imported.connect(self._tell)
        importer.refused.connect(self._warn)
        window.installEventFilter(self)
        self.hide()

    def _follow(self) -> None:
        state = self.importer.state()
        if state is None:
            self.hide()
            return
        self.show_state(state)
        if self.isHidden():
            self._place()
            self.show()
            self.raise_()

    def redraw(self, state: ImportState) -> None:
        self._text.setText(state.text)
        self._bar.setValue(state.percent)

    def _tell(self, imported: ImportedMap) -> None:
        tone = "plain" if imported.grid_source == "not found" else "good"
        toast(self.window(), f"“{imported.map.name}” is added. {imported.news}", tone)

    def _warn(self, cause: str) -> None:
        toast(self.window(), f"{cause} No map was added.", "harm")

    def _place(self) -> None:
        window = self.window()
        self.resize(min(scaled(_WIDTH), window.width() - 24), self.sizeHint().height())
        self.move(
            (window.width() - self.width()) // 2, window.height() - self.height() - scaled(_ABOVE_TOASTS)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
