"""Reading the log, and what the players' window is given, with no widget."""

from dataclasses import replace

from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.log import note
from cran_desktop.viewmodels.log.reader import PAGE
from cran_desktop.viewmodels.players.screen import PlayersView
from tests.fighting import menu_item


def write(model, count):
    with model.workspace.step("notes", model.fights.place) as step:
        step.say(*(note(f"Line {number}") for number in range(count)), fight="test")


def test_the_first_line_stays_until_a_page_has_been_added_and_earlier_ones_come_when_asked(model):
    write(model, 4 * PAGE)
    first = model.log.state()
    assert (len(first.lines), first.has_earlier) == (PAGE, True)
    write(model, PAGE)
    assert model.log.state().lines[:PAGE] == first.lines
    before = model.log.state()
    write(model, 1)
    assert (len(model.log.state().lines), model.log.state().news_since(before)) == (PAGE, "Line 0")
    model.log.show_earlier()
    assert len(model.log.state().lines) == 3 * PAGE
    model.log.show_earlier()
    assert (model.log.state().lines[0].line.text, model.log.state().has_earlier) == (
        "The fight begins.",
        False,
    )


def test_a_filter_lasts_from_step_to_step_until_its_combatant_leaves(model):
    model.log.filter_by("Troll")
    model.rulings("Orc").harm(Harm(amount=1))
    model.rulings("Troll").harm(Harm(amount=2))
    assert [one.line.text for one in model.state().log.lines] == ["Troll takes 2 damage."]
    model.order.remove("Troll")
    assert model.state().log.lines[0].line.text == "The fight begins."


def test_an_export_without_secrets_has_no_note_no_foes_number_and_not_the_fights_name(model, tmp_path):
    model.fights.add_note("It is a trap")
    model.rulings("Orc").harm(Harm(amount=3))
    model.log.export(tmp_path / "log.md", with_secrets=False)
    public = (tmp_path / "log.md").read_text(encoding="utf-8")
    whole = model.log.markdown(with_secrets=True)
    assert "Orc is hurt." in public
    for secret in ("It is a trap", "3 damage", "# Test"):
        assert (secret in whole, secret in public) == (True, False)


def test_the_players_state_changes_with_a_wound_and_not_with_a_roll_or_a_note(model):
    view = PlayersView(model.workspace)
    before = view.showing()
    model.prompting.submit("16")
    model.fights.add_note("It is a trap")
    assert view.showing() == before
    model.prompting.submit("1")
    after = view.showing()
    assert (after.title, after.turns[1].word, after.log[-1][1].text) == (
        "Orc's turn",
        "hurt",
        "Ansa hits Orc with the sword.",
    )
    assert list(after.party) == [replace(one, acting=False) for one in before.party]


def test_lines_already_told_are_withdrawn_when_their_foe_is_hidden(model):
    view = PlayersView(model.workspace)
    model.rulings("Troll").harm(Harm(amount=2))
    assert "Troll" in repr(view.showing())
    menu_item(model.rulings("Troll").menu(), "Hidden from the players").run()
    assert "Troll" not in repr(view.showing())
