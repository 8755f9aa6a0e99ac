import pytest

from cran_desktop.views.kit import Card, Pane
from cran_desktop.views.kit.theme import apply_theme


class Counting(Card, Pane[tuple]):
    def __init__(self):
        super().__init__("Counting")
        self.drawn = []

    def redraw(self, state):
        self.drawn.append(state[0])


@pytest.fixture
def pane(shown):
    made = Counting()
    shown(made)
    made.show_state(("a",))
    return made


def test_an_equal_state_is_not_drawn_again_until_it_is_forgotten(pane):
    for letter in "abb":
        pane.show_state((letter,))
    assert pane.drawn == ["a", "b"]
    pane.forget_state()
    pane.show_state(("b",))
    assert pane.drawn == ["a", "b", "b"]


def test_another_theme_or_text_size_draws_the_same_state_again(pane, qapp):
    for theme, size in (("light", 1.0), ("light", 1.3), ("dark", 1.0)):
        apply_theme(qapp, theme, size)
        pane.show_state(("a",))
    assert pane.drawn == ["a"] * 4


def test_after_a_failed_redraw_the_last_good_state_is_drawn_again(pane):
    with pytest.raises(IndexError):
        pane.show_state(())
    pane.show_state(("a",))
    assert pane.drawn == ["a", "a"]
