from PySide6.QtCore import QPoint, Qt

from cran_desktop.views import kit

GEAR = [
    kit.Row("mail", ["Mail", "13"]),
    kit.Row("sword", ["Sword", "1.5"]),
    kit.Row("rope", ["Rope " * 60, "3"]),
]


def gear_table(**options):
    table = kit.SimpleTable("Gear", ["Item", "kg"], right=[1], **options)
    table.set_rows(GEAR)
    return table


def test_arrows_choose_a_row_and_enter_opens_it(shown, qtbot):
    table, heard = gear_table(), []
    table.chosen.connect(lambda key: heard.append(("chosen", key)))
    table.opened.connect(lambda key: heard.append(("opened", key)))
    shown(table)
    table.choose("mail")
    qtbot.keyClick(table, Qt.Key.Key_Down)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    assert heard == [("chosen", "sword"), ("opened", "sword")]


def test_a_hidden_column_leaves_no_gap(shown):
    table = gear_table()
    shown(table)
    for is_shown in (False, True):
        table.show_column(1, is_shown)
        assert bool(table.columnWidth(1)) == is_shown
        assert table.columnWidth(0) + table.columnWidth(1) == table.viewport().width()


def test_ctrl_and_a_click_on_the_chosen_row_leave_it_chosen(shown, qtbot):
    table = gear_table()
    shown(table)
    spot = table.visualRect(table.model().index(1, 0)).center()
    for _ in range(2):
        qtbot.mouseClick(
            table.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, spot
        )
        assert table.chosen_key() == "sword"


def test_tabbing_into_a_table_chooses_its_first_row(shown, qtbot):
    search, table = kit.SearchBox(), gear_table()
    shown(search, table)
    qtbot.keyClick(search, Qt.Key.Key_Down)
    assert table.chosen_key() == "mail"


def test_sorting_is_by_value_and_outlasts_new_rows_with_the_choice(shown, qtbot):
    table = gear_table(sortable=True)
    shown(table)
    table.choose("rope")
    header = table.horizontalHeader()
    with qtbot.assertNotEmitted(table.chosen):
        qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.width() - 12, 9))
        table.set_rows([*GEAR, kit.Row("axe", ["Axe", "2"])])
    assert [row.key for row in table.rows] == ["sword", "axe", "rope", "mail"]
    assert table.chosen_key() == "rope"


def test_a_long_name_gives_way_to_the_numbers(shown):
    table = gear_table()
    shown(table, size=(260, 300))
    assert table.columnWidth(0) + table.columnWidth(1) == table.viewport().width()
    assert table.columnWidth(1) >= table.sizeHintForColumn(1)


def test_a_fitted_table_shows_all_its_rows(shown, qtbot):
    table = gear_table(fit_to_rows=True)
    shown(kit.scrolled(kit.column(table, kit.STRETCH)))
    table.set_rows([(f"Arrow {number}", "1") for number in range(40)])
    qtbot.waitUntil(lambda: table.viewport().height() == 40 * table.rowHeight(0))


def test_new_rows_keep_the_scroll_even_with_the_chosen_row_out_of_sight(shown, qtbot):
    table = gear_table()
    table.set_rows([(f"Arrow {number}", "1") for number in range(99)])
    shown(table)
    table.choose("0")
    table.verticalScrollBar().setValue(900)
    table.set_rows([(f"Arrow {number}", "2") for number in range(99)])
    qtbot.wait(10)
    assert table.verticalScrollBar().value() == 900


def test_a_narrow_table_sheds_its_last_columns_and_gets_them_back(shown, qtbot):
    table = kit.SimpleTable("Weapons", ["Name", "Damage", "Max damage", "Max range"], sheds_columns=True)
    table.set_rows([["Duelling sword", "1d6", "11", "–"]])
    window = shown(table, size=(230, 200))
    assert [table.isColumnHidden(one) for one in range(4)] == [False, False, True, True]
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance("Duelling sword")
    window.resize(600, 200)
    qtbot.waitUntil(lambda: table.columnWidth(3) > 0)
