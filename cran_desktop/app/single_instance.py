"""One window for each library: a second start hands its files to the first, through a local pipe."""

import json
import sys
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QDeadlineTimer, QDir, QLockFile, QObject, QThread, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from cran_desktop.rules.core.errors import Refusal

PATIENCE_MS = 10_000
_ANY_PROCESS = -1


class SingleInstance(QObject):
    """The claim of one window to a library."""

    summoned = Signal(list)  # With the paths to open.

    def __init__(self, library: Path) -> None:
        super().__init__()
        self._name = f"cran-desktop-{sha256(bytes(Path.home()) + bytes(library.resolve())).hexdigest()[:16]}"
        # The lock decides who is first, and is taken over from a process that has died.
        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._receive)

    def claim(self, files: list[Path]) -> bool:
        """Whether the library is now this window's. If not, the one that has it has taken the files.

        Raises Refusal if that one does not answer.
        """
        deadline = QDeadlineTimer(PATIENCE_MS)
        while not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            if self._hand_over(files):
                return False
            # Qt only takes over a lock that names a dead process, and a power cut can leave it empty. The system
            # refuses this while the lock's owner lives.
            if self._lock.removeStaleLockFile():
                continue
            if deadline.hasExpired():
                raise Refusal(
                    "CRAN Desktop already has this library open, and does not answer. Close it and start again."
                )
            QThread.msleep(100)
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _hand_over(self, files: list[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(1000):
            return False
        if sys.platform == "win32":
            import ctypes

            # Windows lets only the program that the user has just started bring a window to the front.
            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
        socket.write(json.dumps([str(file.absolute()) for file in files]).encode() + b"\n")
        socket.waitForBytesWritten(PATIENCE_MS)
        socket.waitForDisconnected(PATIENCE_MS)
        return True

    def _receive(self) -> None:
        while socket := self._server.nextPendingConnection():
            while not socket.canReadLine() and socket.waitForReadyRead(1000):
                pass
            line = bytes(socket.readLine().data())
            socket.disconnectFromServer()
            socket.deleteLater()
            if line.endswith(b"\n"):
                self.summoned.emit([Path(name) for name in json.loads(line)])
