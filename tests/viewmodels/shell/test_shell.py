from dataclasses import replace

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.campaign_menu import campaign_menu_state, delete_campaign
from cran_desktop.viewmodels.shell.manual import CONTENTS, page_for_screen, pages_with
from cran_desktop.viewmodels.shell.navigation import Navigation
from cran_desktop.viewmodels.shell.new_campaign import NewCampaignForm
from cran_desktop.viewmodels.shell.search import Findable, search_everything, search_shortcuts


def test_a_link_to_a_screen_that_the_campaign_lacks_leads_to_one_that_it_has(start, campaigns, preferences):
    navigation = Navigation(campaigns, preferences)
    assert navigation.tabs == []
    info = start(bare=True).campaign.info
    assert navigation.follow(ScreenLink("fight", "ambush")) == ScreenLink("fight", "ambush")
    assert navigation.follow(ScreenLink()) == ScreenLink("fight")
    campaigns.add(replace(info, id="players", for_player=True), [])
    assert [tab.key for tab in navigation.tabs] == ["characters", "campaign"]
    assert navigation.follow(ScreenLink("fight", "ambush")) == ScreenLink("characters")


def test_the_menu_lists_campaigns_by_name_and_the_deleted_apart(start, campaigns):
    for name in ("bay", "Cliff", "Abbey"):
        start("d100", bare=True)
        campaigns.rename(name)
    assert "“Abbey” is deleted" in delete_campaign(campaigns, campaigns.workspace.campaign.info)
    state = campaign_menu_state(campaigns)
    assert [one.text for one in state.listed] == ["bay · d100", "Cliff · d100"]
    assert ([one.text for one in state.deleted], state.current.name) == (["Abbey · d100"], "Cliff")


def test_a_copy_is_offered_only_of_an_open_campaign_and_keeps_its_rules(campaigns):
    form = NewCampaignForm(campaigns, "d100")
    assert [key for key, _, _ in form.state.sources] == ["starter", "bare"]
    form.source = "bare"
    form.start("First", with_party=False)
    form = NewCampaignForm(campaigns, "cran")
    form.source = "copy"
    assert (form.state.system, form.state.can_choose_system, form.state.offers_party) == (
        "d100",
        False,
        False,
    )
    form.start("Second", with_party=False)
    assert [(one.name, one.system) for one in campaigns.listed()] == [("Second", "d100"), ("First", "d100")]


def test_find_anything_leads_to_a_character_or_a_page_and_lists_no_name_twice(start):
    workspace = start()
    sheet = workspace.sheets("party")[0]
    done = []
    workspace.revealed.connect(done.append)
    command = Findable("New fight", "Fight", lambda: done.append("command"), "Ctrl+N")
    button = Findable("New fight", "On this screen", lambda: done.append("button"))
    search = search_everything([command], [button], workspace, done.append)
    for name in ("New fight", sheet.name, "Printing"):
        [row] = [row for row in search.rows() if row.cells[0] == name]
        search.run(row.key)
    assert done == ["command", ScreenLink("characters", sheet.id), "printing.md"]


def test_the_list_of_shortcuts_has_only_what_has_a_key():
    commands = [Findable("Undo", "Edit", print, "Ctrl+Z"), Findable("About", "Help", print)]
    rows = search_shortcuts(commands, "Fight", [("Dodge", "D")]).rows()
    assert [row.cells for row in rows] == [["Dodge", "Fight", "D"], ["Undo", "Edit", "Ctrl+Z"]]


def test_the_manual_has_a_page_for_a_screen_and_is_searched_by_words():
    assert page_for_screen("d100", "characters") == "d100-characters.md"
    assert page_for_screen("d100", "fight") == "fight.md"
    assert page_for_screen("", "") == CONTENTS
    assert "safety.md" in pages_with("BACKUPS damaged")
    assert not pages_with("zyzzyva")


def test_the_text_size_stops_at_its_ends(preferences):
    for step, end in ((preferences.enlarge_text, 2.0), (preferences.shrink_text, 0.85)):
        for _ in range(10):
            step()
        assert preferences.text_scale == end
