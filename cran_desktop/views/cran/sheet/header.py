"""CRAN's own part of the header: what is left to spend, the GM's edit and Finish creation."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.cran.sheet.header import BudgetState, Header, HeaderState
from cran_desktop.viewmodels.cran.sheet.steps import Steps
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Meter,
    Pane,
    button,
    column,
    holder,
    label,
    row,
    set_role,
    set_tip,
    toast,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.header import SheetHeader
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button, show_meter


class _BudgetBar(QWidget, Pane[BudgetState | None]):
    def __init__(self, unit: str, tip: str) -> None:
        super().__init__()
        self._left = label(role="strong")
        self._spent = label(role="muted")
        self._meter = Meter(f"{unit} spent")
        self.setLayout(
            column(STRETCH, row(self._left, STRETCH, self._spent), self._meter, STRETCH, spacing=4)
        )
        self.setMinimumWidth(scaled(160))
        set_tip(self, tip)

    def redraw(self, state: BudgetState | None) -> None:
        if state:
            self._left.setText(state.left)
            set_role(self._left, "harm" if state.is_overspent else "strong")
            self._spent.setText(state.spent)
            show_meter(self._meter, state.meter)
        self.setVisible(state is not None)


class HeaderTools(SheetPane[HeaderState]):
    """The controls that CRAN adds to the shared header."""

    part: Header

    def __init__(self, header: SheetHeader, steps: Steps) -> None:
        self.part = Header(steps)
        self._header = header
        self._chp = _BudgetBar(
            "chp", "Character points buy attributes and special abilities, at creation only."
        )
        self._exp = _BudgetBar("exp", "Experience points buy skills, at any time.")
        self._threat = BoundLine("Threat", self.part.set_threat, "How dangerous?")
        self._threat.setFixedWidth(scaled(200))
        self._threat_box = holder(row(label("Threat", "muted"), self._threat))
        self._edit = button("GM edit…", self._open_edit, tip="Change anything for free, with a reason.")
        self._finish = button(
            "",
            self.finish_creation,
            tip="Fixes attributes and special abilities. Chp left over are lost; exp are kept.\n"
            "Ctrl+Enter, on the last step",
        )
        for widget in (self._chp, self._exp, self._threat_box):
            header.middle.addWidget(widget)
        for widget in (self._edit, self._finish):
            header.end.addWidget(widget)

    def redraw(self, state: HeaderState) -> None:
        self._chp.show_state(state.chp)
        self._exp.show_state(state.exp)
        self._threat.show_text(state.threat or "")
        self._threat_box.setVisible(state.threat is not None)
        self._edit.setVisible(state.can_edit)
        show_button(self._finish, state.finish)
        set_role(self._finish, "primary" if state.finish_is_lit else "")

    def finish_creation(self) -> None:
        toast(self._header, self.part.finish(), "good")

    def _open_edit(self) -> None:
        from cran_desktop.views.cran.sheet.gm_edit import GmEditDialog

        GmEditDialog(self._header, self.part.model).open()
