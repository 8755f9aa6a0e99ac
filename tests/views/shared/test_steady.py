"""Labels that keep their place."""

from cran_desktop.views.shared.steady import SteadyLabel


def test_a_long_name_does_not_hide_the_end_of_a_heading(qtbot):
    heading = SteadyLabel("heading", keeps_end=True)
    qtbot.addWidget(heading)
    heading.setText("1 · Wilhelmina Ostrogoth-Featherstonehaugh of the Nine Lesser Marches: health, 3d6")
    heading.resize(300, 20)
    start, end = heading.text_to_draw().split("…")
    assert start.startswith("1 · Wilhelmina")
    assert end.endswith("health, 3d6")
