from PySide6.QtWidgets import QLabel

from cran_desktop.views.kit import Pool, column, holder


def test_spare_widgets_are_hidden_and_come_back(shown):
    layout = column()
    shown(holder(layout))

    def make(index):
        made = QLabel(str(index))
        layout.addWidget(made)
        return made

    pool = Pool(make)
    first = [widget for widget, _ in pool.show_for("abc")]
    assert pool.show_for("z") == [(first[0], "z")]
    assert [one.isVisible() for one in first] == [True, False, False]
    pool.show_for("wxyz")
    assert pool.shown[:3] == first
    assert [one.text() for one in pool.made if one.isVisible()] == ["0", "1", "2", "3"]
