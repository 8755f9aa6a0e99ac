"""The d100 system's own part of the header: contests, experience, the GM's menu and Finish creation."""

from functools import partial

from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.d100.creation.steps import Steps
from cran_desktop.viewmodels.d100.sheet.header import Header, HeaderState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.sheet.gm_edit import GmEditDialog
from cran_desktop.views.d100.sheet.rolls import open_contest, open_experience
from cran_desktop.views.kit import add_action, button, menu_button, set_role, toast
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.header import SheetHeader
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button


class HeaderTools(SheetPane[HeaderState]):
    """The controls that the d100 system adds to the shared header."""

    part: Header

    def __init__(self, header: SheetHeader, model: D100Sheet, steps: Steps) -> None:
        self.part = Header(steps)
        self._header = header
        self._model = model
        self._contest = button("Contest…", partial(open_contest, header, model, "Strength"))
        self._experience = button("Experience…", partial(open_experience, header, model))
        self._gm = menu_button("GM", self._fill_gm, name="GM's edits")
        self._finish = button("", self.finish_creation, tip="Ctrl+Enter, on the last step")
        for control in (self._contest, self._experience, self._gm, self._finish):
            header.end.addWidget(control)

    def redraw(self, state: HeaderState) -> None:
        self._contest.setVisible(state.can_contest)
        self._experience.setVisible(state.can_award)
        self._gm.setVisible(state.can_edit)
        show_button(self._finish, state.finish)
        set_role(self._finish, "primary" if state.finish_is_lit else "")

    def finish_creation(self) -> None:
        """Finishes a character who is being created. If one is not legal yet, the refusal says why."""
        if self.part.state().finish.shown:
            toast(self._header, self.part.finish(), "good")

    def _fill_gm(self, menu: QMenu) -> None:
        add_action(menu, "Edit the numbers…", lambda: GmEditDialog(self._header, self._model).open())
        add_items(menu, self.part.rulings())
