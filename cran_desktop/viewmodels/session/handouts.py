"""The Handouts tool: pictures and texts to read aloud, which are kept until the GM puts them up."""

from base64 import b64encode
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtGui import QImage

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import MAX_NAME, free_name
from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.model.writings import Handout
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.players.handout import PublicHandout, parts_of, public_handout
from cran_desktop.viewmodels.players.presenter import presenter_of
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session import places
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.portraits import read_picture, stored_picture
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

PICTURE_SIDE = 1920
PICTURE_BYTES = 1_500_000
MOST_MEGABYTES = 24  # Of all a campaign's handouts, so that they leave room in its export.


@dataclass(frozen=True)
class ChosenHandout:
    """The handout that is being edited, with the `part` of it that is previewed, out of so many `parts`."""

    id: str
    name: str
    text: str
    preview: PublicHandout
    part: int
    parts: int
    is_up: bool


@dataclass(frozen=True)
class HandoutsState:
    """The list, newest first, and the chosen one if there are any."""

    rows: tuple[Row, ...]
    chosen: ChosenHandout | None


class HandoutsModel(ToolModel[HandoutsState]):
    """The campaign's handouts. Its verbs act on the chosen one."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.presenter = presenter_of(workspace, preferences)
        self._key = ""
        self._part = 0
        self._up: tuple[str, int] = ("", 0)
        self.presenter.changed.connect(self._follow_presenter)
        self._follow_presenter()

    def _follow_presenter(self) -> None:
        """Turns to whichever handout is put up, from here or from the menu."""
        handout = self.presenter.handout
        up = (handout.id if handout else "", self.presenter.handout_part)
        if up != self._up:
            self._up = up
            if handout:
                self._key, self._part = up
            self.changed.emit()

    def state(self) -> HandoutsState:
        up = self.presenter.handout
        rows = tuple(
            Row(one.id, (f"▶ {one.name}",), strong=True)
            if up and up.id == one.id
            else Row(one.id, (one.name,))
            for one in reversed(self.workspace.headings(Handout))
        )
        handout = self._find_chosen()
        if handout is None:
            return HandoutsState(rows, None)
        parts = len(parts_of(handout))
        is_up = handout == up
        part = min(self.presenter.handout_part if is_up else self._part, parts - 1)
        preview = public_handout(self.workspace, handout, part)
        return HandoutsState(
            rows, ChosenHandout(handout.id, handout.name, handout.text, preview, part, parts, is_up)
        )

    def _find_chosen(self) -> Handout | None:
        keys = [self._key, *(one.id for one in self.workspace.headings(Handout)[-1:])]
        return next(iter(self.workspace.find_all(Handout, keys)), None)

    @property
    def _chosen(self) -> Handout:
        if handout := self._find_chosen():
            return handout
        raise Refusal("Add a handout first.")

    def reveal(self, key: str) -> None:
        self._key = key
        self._part = 0
        self.changed.emit()

    def add_text(self) -> None:
        self._add("Text to read aloud")

    def add_file(self, path: Path) -> None:
        self.add_picture(read_picture(path), path.stem)

    def add_picture(self, image: QImage, name: str = "") -> None:
        self._add(name[:MAX_NAME].strip() or "Picture", self._picture_of(image))

    def _add(self, name: str, *picture: Portrait) -> None:
        name = free_name(name, {one.name for one in self.workspace.headings(Handout)})
        handout = Handout(id=new_id(), name=name, picture=picture[0].id if picture else "")
        with self.workspace.step(
            message("undo.handout.add", "adding a handout"), places.of_handout(handout.id)
        ) as step:
            step.put(handout, *picture)
        self.reveal(handout.id)

    def _picture_of(self, image: QImage) -> Portrait:
        if image.isNull():
            raise Refusal("There is no picture to paste. Copy one first.")
        picture = Portrait(
            id=new_id(), image=b64encode(stored_picture(image, PICTURE_SIDE, PICTURE_BYTES)).decode()
        )
        others = self.workspace.find_all(
            Portrait, [one.picture for one in self.workspace.everything(Handout)]
        )
        if sum(len(one.image) for one in (picture, *others)) * 3 // 4 > MOST_MEGABYTES * 10**6:
            raise Refusal(
                f"A campaign's handouts may have {MOST_MEGABYTES} MB of pictures. Delete an old one first."
            )
        return picture

    def rename(self, name: str) -> None:
        self._type(
            message("undo.handout.name", "naming the handout"), replace(self._chosen, name=name.strip())
        )

    def write(self, text: str) -> None:
        self._type(message("undo.handout.text", "the handout's text"), replace(self._chosen, text=text))

    def _type(self, name: Message, handout: Handout) -> None:
        with self.workspace.step(name, places.of_handout(handout.id), f"{handout.id} {name.key}") as step:
            step.put(handout)

    def delete(self) -> str:
        """Deletes the chosen handout, and returns what to tell the GM."""
        handout = self._chosen
        if handout == self.presenter.handout:
            self.presenter.take_down()  # So that Undo does not show it again.
        name = message("undo.handout.delete", "deleting {name}", name=handout.name)
        with self.workspace.step(name, places.of_handout(handout.id)) as step:
            step.delete(handout, *self.workspace.find_all(Portrait, [handout.picture]))
        return f"“{handout.name}” is deleted. Undo brings it back."

    def put_up(self) -> None:
        handout = self._chosen
        if not (handout.picture or handout.text.strip()):
            raise Refusal("Write its text first.")
        self.presenter.put_up(handout.id, self._part)

    def turn_to_part(self, part: int) -> None:
        """Turns the preview, and the players' window with it if the handout is up."""
        self._part = part
        if self._chosen == self.presenter.handout:
            self.put_up()
        self.changed.emit()
