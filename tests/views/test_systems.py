import subprocess
import sys

import pytest
from PySide6.QtWidgets import QTabWidget

from cran_desktop.exchange.interface.document import BodyDiagram, Document, Spot
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.dialogs.printing.output import write_pdf
from cran_desktop.views.interface.body import BodyView
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.interface.system import SystemViews
from cran_desktop.views.kit import column
from cran_desktop.views.shared.sheet.header import SheetHeader
from cran_desktop.views.systems import SYSTEM_VIEWS
from tests.paper import pages_in


class NameOnly(SheetView):
    def __init__(self, workspace, preferences):
        super().__init__()
        self.model = SheetModel(workspace)
        self.header = SheetHeader(self.model)
        self.setLayout(column(self.header))


@pytest.fixture
def smallest_views(monkeypatch):
    monkeypatch.setitem(SYSTEM_VIEWS, "cran", lambda: SystemViews(sheet=NameOnly))


def test_every_rule_system_has_its_views():
    assert list(SYSTEM_VIEWS) == list(SYSTEMS)


def test_a_system_needs_no_view_but_a_sheet(smallest_views, start, window):
    start()
    window.reveal(ScreenLink("characters", "maud-harrow"))
    assert window.current_screen.sheet_view.header.name.text() == "Maud Harrow"
    window.reveal(ScreenLink("session"))
    tabs = window.current_screen.findChild(QTabWidget)
    shown = [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]
    assert shown == ["Rest", "Time", "Handouts", "Recap"]
    window.reveal(ScreenLink("fight"))
    assert type(window.current_screen.close_up.figure) is BodyView
    assert not any(name.startswith("Aim at") for name, _ in window.current_screen.other_keys)


def test_with_no_figure_the_locations_are_printed_as_a_list(smallest_views, qapp, tmp_path):
    diagram = BodyDiagram("Body", [Spot("tail", 4, 2, damage=3)], "", system="cran")
    write_pdf(
        tmp_path / "sheet.pdf", [Document(title="Rex", kicker="", brand="", credit="", blocks=[diagram])]
    )
    assert "Tail HP 1/4 · DR 2" in pages_in(tmp_path / "sheet.pdf")[0]


def test_asking_for_a_systems_views_loads_none_of_its_widgets():
    script = (
        "import sys; from cran_desktop.views.systems import views_of; views_of('cran');"
        "print(*(name for name in sys.modules if '.views.cran.' in name or '.views.d100' in name))"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["cran_desktop.views.cran.system"]
