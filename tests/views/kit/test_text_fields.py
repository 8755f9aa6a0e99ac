import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.views import kit
from cran_desktop.views.kit import BoundLine, autosave
from tests.gestures import last_toast

both_editors = pytest.mark.parametrize("editor", [kit.BoundLine, kit.BoundText])


@pytest.fixture(autouse=True)
def short_pause(monkeypatch):
    monkeypatch.setattr(autosave, "PAUSE_MS", 5)


def text_of(field):
    return field.property("text") or field.property("plainText")


@both_editors
def test_typing_is_committed_once_at_a_pause(shown, qtbot, editor):
    saved = []
    field = editor("Notes", saved.append)
    shown(field)
    field.show_text("")
    qtbot.keyClicks(field, "Ansa")
    qtbot.waitUntil(lambda: bool(saved))
    field.hide()
    assert saved == ["Ansa"]


@both_editors
@pytest.mark.parametrize(
    "leave", [lambda field: field.clearFocus(), lambda field: field.hide(), lambda _: kit.flush_typing()]
)
def test_no_typing_is_lost_on_leaving(shown, qtbot, editor, leave):
    saved = []
    field = editor("Notes", saved.append)
    shown(field)
    field.setFocus()
    qtbot.keyClicks(field, "Ansa")
    leave(field)
    assert saved == ["Ansa"]


@both_editors
def test_a_refresh_does_not_disturb_someone_typing(shown, qtbot, editor):
    field = editor("Name", lambda text: field.show_text(text.strip()))
    shown(field)
    field.setFocus()
    qtbot.keyClicks(field, "Ansa ")
    field.show_text("")
    kit.flush_typing()
    qtbot.keyClicks(field, "Fen")
    assert text_of(field) == "Ansa Fen"


@both_editors
def test_undo_saves_the_typing_and_then_reaches_the_app(shown, qtbot, editor):
    happened = []
    field = editor("Notes", happened.append)
    window = shown(field)
    QShortcut(QKeySequence.StandardKey.Undo, window).activated.connect(lambda: happened.append("undo"))
    field.setFocus()
    qtbot.keyClicks(field, "Ansa")
    qtbot.keySequence(field, QKeySequence(QKeySequence.StandardKey.Undo))
    assert happened == ["Ansa", "undo"]


def test_a_button_sees_typing_even_if_it_does_not_take_the_focus(shown, qtbot):
    happened = []
    field, send = kit.BoundLine("Name", happened.append), kit.button("Send", lambda: happened.append("sent"))
    shown(field, send)
    qtbot.keyClicks(field, "Ansa")
    send.click()
    assert happened == ["Ansa", "sent"]


def test_half_typed_text_is_judged_only_on_leaving(shown, qtbot):
    field = kit.BoundLine("Damage", parse_dice)
    window = shown(field)
    field.show_text("1d6")
    field.setFocus()
    field.end(False)
    qtbot.keyClicks(field, "+")
    qtbot.wait(40)
    assert (field.text(), last_toast(window)) == ("1d6+", "")
    field.clearFocus()
    assert field.text() == "1d6"
    assert last_toast(window)


def test_escape_empties_a_search(shown, qtbot):
    search = kit.SearchBox()
    shown(search)
    qtbot.keyClicks(search, "los")
    assert search.matches("Łoś")
    assert not search.matches("Bram")
    qtbot.keyClick(search, Qt.Key.Key_Escape)
    assert search.matches("Bram")


def test_a_long_line_shows_its_start_once_it_is_left(shown, qtbot):
    field = kit.BoundLine("Name", lambda _: None)
    shown(field, kit.button("Next"), size=(120, 90))
    qtbot.keyClicks(field, "Zaneta the Unerring and Bold of the Black Castle")
    qtbot.keyClick(field, Qt.Key.Key_Tab)
    field.grab()
    assert field.cursorPositionAt(field.rect().topLeft()) == 0


def test_a_line_too_long_for_its_field_ends_in_an_ellipsis_and_keeps_its_text(qtbot):
    name = "Wilhelmina Ostrogoth-Featherstonehaugh"
    line = BoundLine("Name", lambda text: None)
    qtbot.addWidget(line)
    line.show_text(name)
    line.resize(120, 30)
    assert (line.shown_text()[-1], line.text()) == ("…", name)
    line.resize(900, 30)
    assert line.shown_text() == name
