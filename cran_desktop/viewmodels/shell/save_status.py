"""Whether everything is saved, and what is not."""

from contextlib import suppress
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.storage.failures import LibraryFailure
from cran_desktop.viewmodels.refused_texts import RefusedTexts, UnsavedText
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.viewmodels.shell.campaigns import Campaigns

RETRY_MS = 3000
_CAMPAIGN_CLOSED = "Its campaign was closed before it could be saved."


@dataclass(frozen=True)
class SaveState:
    """What the status line says."""

    text: str = ""
    is_warning: bool = False
    has_unsaved_text: bool = False


class SaveStatus(QObject):
    """Keeps account of what the library does not have, and goes on trying to store it.

    A text that is still unsaved when its campaign closes is kept here, to be copied.
    """

    changed = Signal()
    warned = Signal(str)  # Something that the user must hear at once.

    def __init__(
        self,
        campaigns: Campaigns,
        schedule: BackupSchedule,
        refused: RefusedTexts,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self._campaigns = campaigns
        self._schedule = schedule
        self._refused = refused
        self._left_over: list[UnsavedText] = []
        self._last_failure = ""
        self._faults_told = 0
        self._retry = QTimer(self, interval=RETRY_MS)
        self._retry.timeout.connect(self.try_again)
        refused.changed.connect(self.changed)
        schedule.loss_changed.connect(self.changed)
        campaigns.switching.connect(self.try_again)

    def follow_campaign(self) -> None:
        """Turns to the campaign that has just been opened."""
        self._faults_told = 0
        if workspace := self._campaigns.workspace:
            workspace.changed.connect(self._after_step)
            workspace.save_failed.connect(self._after_failure)
            workspace.closed.connect(self._keep_left_over)
        self._after_step()

    @property
    def state(self) -> SaveState:
        unsaved = self.unsaved()
        if self._schedule.loss:
            warning = self._schedule.warning
        elif self._last_failure:
            warning = f"The last change was not saved. {self._last_failure}"
        elif unsaved:
            warning = f"Some of your typing was not saved. {unsaved[0].cause}"
        else:
            warning = self._schedule.warning
        if warning:
            return SaveState(f"⚠ {warning}", True, bool(unsaved))
        return SaveState("All changes saved" if self._campaigns.workspace else "")

    def unsaved(self) -> list[UnsavedText]:
        """All that was typed and would be lost by quitting."""
        return [*self._unsaved_in_campaign(), *self._left_over]

    def try_again(self) -> None:
        """Stores the typing that waits, if the library now takes it."""
        if workspace := self._campaigns.workspace:
            with suppress(LibraryFailure):
                workspace.store_waiting()

    def discard(self) -> None:
        """Gives up all unsaved typing."""
        self._left_over = []
        self._refused.clear()
        if workspace := self._campaigns.workspace:
            workspace.drop_waiting()
        self.changed.emit()

    def _unsaved_in_campaign(self) -> list[UnsavedText]:
        workspace = self._campaigns.workspace
        waiting = workspace.waiting.texts() if workspace else []
        return [*self._refused.texts.values(), *waiting]

    def _after_step(self) -> None:
        self._last_failure = ""
        workspace = self._campaigns.workspace
        if not (workspace and workspace.waiting.steps):
            self._retry.stop()
        elif not self._retry.isActive():
            self._retry.start()
            self.warned.emit(
                f"Your typing stays, and is saved as soon as it can be. {workspace.waiting.cause}"
            )
        if workspace and (untold := workspace.faults[self._faults_told :]):
            self._faults_told = len(workspace.faults)
            self.warned.emit(
                f"Part of this campaign cannot be read, and is left as it is. {' '.join(untold)}"
            )
        self.changed.emit()

    def _after_failure(self, cause: str) -> None:
        self._last_failure = cause
        self.changed.emit()

    def _keep_left_over(self) -> None:
        self._left_over += [replace(one, cause=_CAMPAIGN_CLOSED) for one in self._unsaved_in_campaign()]
        self._refused.clear()
