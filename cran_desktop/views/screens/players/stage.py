"""What fills the players' window for one campaign: a page of boards, with the ground or without, or a handout."""

from functools import cached_property

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from cran_desktop.viewmodels.players.presenter import Presenter
from cran_desktop.viewmodels.players.screen import PlayersState, PlayersView
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import column, holder, row
from cran_desktop.views.screens.players.board import Banner, NarrowBanner, unit_of
from cran_desktop.views.screens.players.ground import GroundBoard
from cran_desktop.views.screens.players.log import LogBoard
from cran_desktop.views.screens.players.party import PartyBoard
from cran_desktop.views.screens.players.party_strip import CARD_HEIGHT, PartyStrip
from cran_desktop.views.screens.players.ruler import Ruler
from cran_desktop.views.screens.players.turns import TurnsBoard
from cran_desktop.views.shared.handout_board import HandoutBoard
from cran_desktop.views.shared.maps.pictures import PictureFeed
from cran_desktop.views.systems import views_of

_GAP = 10
_BESIDE_THE_GROUND = 0.82  # How large the type is there.


class _FiguresPage(QWidget):
    """The turn order, the party's figures and the log, under a banner."""

    def __init__(self, view: PlayersView) -> None:
        super().__init__()
        self._view = view
        self._banner = Banner()
        self._turns = TurnsBoard()
        self._log = LogBoard()
        self._party = PartyBoard(views_of(view.workspace.system.key).public_body)
        self._boards = row((self._turns, 28), (self._party, 44), (self._log, 28))
        self._page = column((self._banner, 11), (self._boards, 89))
        self.setLayout(self._page)

    def show_state(self, state: PlayersState) -> None:
        self._banner.show_state((state.title, state.subtitle))
        self._turns.show_state(state.turns)
        self._party.show_state(tuple((member, self._view.likeness(member)) for member in state.party))
        self._log.show_state(state.log)

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap = round(_GAP * unit_of(self))
        self._page.setContentsMargins(gap, gap, gap, gap)
        self._page.setSpacing(gap)
        self._boards.setSpacing(gap)


class _GroundPage(QWidget):
    """The ground, with the party below it and the rest beside it. On a TV laid flat it is the ground alone.

    While the party explores, it takes the place of the turn order.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._is_flat = False
        self._explorer_count = 0
        self._ground = GroundBoard()
        PictureFeed(self._ground, workspace)
        self._banner = NarrowBanner()
        self._turns = TurnsBoard(_BESIDE_THE_GROUND)
        self._log = LogBoard(_BESIDE_THE_GROUND)
        self._party = PartyStrip()
        self._explorers = PartyStrip(upright=True)
        self._side_column = column(self._banner, (self._turns, 58), self._explorers, (self._log, 42))
        self._side = holder(self._side_column)
        self._main_column = column((self._ground, 1), self._party)
        self._page = row((self._main_column, 1), self._side)
        self.setLayout(self._page)

    def show_state(self, state: PlayersState) -> None:
        assert state.ground
        is_flat = state.ground.tv is not None
        explorers = () if state.turns else state.party
        self._party.show_state(() if is_flat or explorers else state.party)
        if not is_flat:
            self._banner.show_state((state.title, state.subtitle))
            self._turns.show_state(state.turns)
            self._explorers.show_state(explorers)
            self._log.show_state(state.log)
        if (is_flat, len(explorers)) != (self._is_flat, self._explorer_count):
            self._is_flat = is_flat
            self._explorer_count = len(explorers)
            self._side.setVisible(not is_flat)
            self._arrange()
        self._ground.show_ground(state.ground)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        unit = unit_of(self)
        gap = 0 if self._is_flat else round(_GAP * unit)
        self._page.setContentsMargins(gap, gap, gap, gap)
        for layout in (self._page, self._main_column, self._side_column):
            layout.setSpacing(gap)
        self._side.setFixedWidth(round(322 * unit))
        self._banner.setFixedHeight(round(80 * unit))
        self._party.setFixedHeight(round(CARD_HEIGHT * unit))
        self._explorers.setFixedHeight(round(min(480, self._explorer_count * (CARD_HEIGHT + _GAP)) * unit))
        self._page.activate()


class Stage(QWidget):
    """One campaign's pages, of which it shows the one that fits the moment."""

    def __init__(self, workspace: Workspace, presenter: Presenter) -> None:
        super().__init__()
        self.presenter = presenter
        self._view = PlayersView(workspace, presenter)
        self._pages = QStackedLayout(self)
        self._pages.setSizeConstraint(QStackedLayout.SizeConstraint.SetNoConstraint)
        self._ruler = Ruler(self)
        self._ruler.hide()
        workspace.changed.connect(self.refresh)
        presenter.changed.connect(self.refresh)

    @cached_property
    def _figures(self) -> _FiguresPage:
        page = _FiguresPage(self._view)
        self._pages.addWidget(page)
        return page

    @cached_property
    def _ground(self) -> _GroundPage:
        page = _GroundPage(self._view.workspace)
        self._pages.addWidget(page)
        return page

    @cached_property
    def _handout(self) -> HandoutBoard:
        page = HandoutBoard(fades_in=True)
        self._pages.addWidget(page)
        return page

    def refresh(self) -> None:
        if not self.isVisible() or self._view.workspace.is_closed:
            return
        state = self._view.showing()
        if state.handout:
            self._handout.show_state(state.handout)
            self._pages.setCurrentWidget(self._handout)
        else:
            page = self._ground if state.ground else self._figures
            page.show_state(state)
            self._pages.setCurrentWidget(page)
        scale = self.presenter.true_scale
        if scale and self.presenter.shows_ruler:
            self._ruler.lay(scale.pixels_per_inch, self.window().rect())
        else:
            self._ruler.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
