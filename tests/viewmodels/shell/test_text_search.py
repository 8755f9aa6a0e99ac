from dataclasses import replace

import pytest

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.text import first_match
from cran_desktop.rules.model.log import note
from cran_desktop.rules.model.writings import EveningNotes, GmNotes, Handout
from cran_desktop.storage import log_search
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.shell.text_search import MOST_PASSAGES, Passage, TextSearch


@pytest.fixture
def found(qtbot):
    def found_in(workspace, query):
        search = TextSearch(workspace)
        with qtbot.waitSignal(search.changed, check_params_cb=lambda: not search.busy):
            search.search(query)
        return search.found

    return found_in


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_all_that_is_written_is_found_whatever_its_accents_or_case(start, found, system):
    workspace = start(system)
    hero = workspace.sheets("party")[0]
    entry = next(one for one in workspace.campaign.entries.values() if one.description)
    with workspace.step("writing", ScreenLink()) as step:
        step.put(
            replace(hero, name="Ansa", notes="Owes **Żółć**", description="Kin of ŻÓŁĆ"),
            GmNotes(id=hero.id, text="Is zolc"),
            GmNotes(id="deleted", text="Was zolc"),
            Fight(id="ford", name="Ford", notes="Zołc waits"),
            EveningNotes(id="1", name="Evening 1", story="Zolć fled"),
            Handout(id="letter", name="Letter", text="Yours, Żolc"),
            replace(entry, name="Thing", description="Made by Zólc"),
        )
    Evening(workspace).add_note("żółć is back", secret=True)
    assert [one.where for one in found(workspace, "ZÓLC")] == [
        "Ansa, your notes", "Ansa, notes", "Ansa, description", "Ford, notes", "Evening 1, story",
        "Letter, handout", f"Thing, {entry.noun}", "Journal, evening 1",
    ]  # fmt: skip
    assert [one.excerpt("zolc") for one in found(workspace, "zolc owes")] == ["Owes Żółć"]
    assert found(workspace, '%" OR _') == []


def test_the_journals_search_follows_undo_and_numbers_that_are_used_again(start, found, monkeypatch):
    monkeypatch.setattr(log_search, "LINES_IN_A_PAGE", 2)
    workspace = start(bare=True)
    evening = Evening(workspace)
    for number in range(5):
        evening.add_note(f"heron {number}", secret=False)
    assert [one.text for one in found(workspace, "heron")] == [f"heron {n}" for n in (4, 3, 2, 1, 0)]
    for _ in range(4):
        workspace.undo()
    evening.add_note("crane\nheron", secret=False)
    assert [one.text for one in found(workspace, "heron")] == ["crane\nheron", "heron 0"]


def test_a_long_log_gives_its_newest_lines(start, found):
    workspace = start(bare=True)
    with workspace.step("years", ScreenLink()) as step:
        step.say(*(note(f"heron {number}") for number in range(4500)))
    assert [one.text for one in found(workspace, "heron")][:: MOST_PASSAGES - 1] == [
        "heron 4499",
        "heron 4450",
    ]
    assert [one.text for one in found(workspace, "heron 1999")] == ["heron 1999"]


def test_the_match_is_found_in_the_text_as_it_is_written():
    text = "Straße ﬁn e\u0301 " + "long " * 20 + "Cafe\u0301 Noir"
    start, end = first_match("CAFÉ noir", text)
    assert text[start:end] == "Cafe\u0301 Noir"
    assert (
        Passage(f"Above\n{text}", "", ScreenLink()).excerpt("cafe") == "…long long long long Cafe\u0301 Noir"
    )
