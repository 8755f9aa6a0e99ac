"""The wish list's rows, and buying from it."""

from dataclasses import replace

from cran_desktop.rules.core.text import joined_key
from cran_desktop.rules.model.wishes import Wish
from cran_desktop.viewmodels.characters.plans import Planner, WishList
from cran_desktop.viewmodels.characters.roster import Roster
from cran_desktop.viewmodels.characters.sheet import SheetModel


def test_the_nearest_wish_comes_first_and_only_an_affordable_one_is_bought(start):
    workspace = start()
    model = SheetModel(workspace, Roster(workspace).create("party"))
    wishes = (Wish(skill="spy", level=2), Wish(skill="archery", level=8), Wish(skill="smith", level=4))
    model.edit("a change", lambda one: replace(one, finished=True, skills={"spy": 2}, wishes=wishes))
    wish_list = WishList(model)
    wish_list.chosen = joined_key(("archery", ""))
    state = wish_list.state()
    assert [row.cells for row in state.rows] == [
        ("Smith", "0 → 4", "20 exp", "now"),
        ("Archery", "0 → 8", "80 exp", "4 evenings"),
        ("Spy", "2", "", "✓ reached"),
    ]
    assert (state.total, state.buy.why_not) == (
        "All of them: 100 exp, 6 evenings.",
        "That is 4 evenings away.",
    )
    wish_list.chosen = joined_key(("smith", ""))
    wish_list.buy()
    assert (model.sheet.skills["smith"], model.sheet.wishes) == (4, wishes[:2])


def test_a_wish_from_a_file_for_a_level_past_the_highest_is_shown_at_the_highest(start):
    model = SheetModel(start(), "maud-harrow")
    model.edit("a change", lambda one: replace(one, wishes=(Wish(skill="spy", level=1000),)))
    planner = Planner(model, shows_odds=True)
    planner.chosen = joined_key(("spy", ""))
    planner.step(1)
    assert (planner.state().level, planner.state().why_not_higher) == (
        80,
        "No higher level can be wished for.",
    )
