"""Opening, exporting and printing, with no widget."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.files import export_commands
from cran_desktop.viewmodels.files.character_import import CharacterImport
from cran_desktop.viewmodels.files.import_listing import listing_of
from cran_desktop.viewmodels.files.opening import FileQueue
from cran_desktop.viewmodels.files.printing import WHOLE_PARTY, PrintJob
from cran_desktop.viewmodels.files.reading import read_file
from cran_desktop.viewmodels.files.replies import AWAITING_PACK


def queue_of(person, *paths):
    queue = FileQueue(person.campaigns)
    queue.add(paths)
    return queue


def test_the_pack_is_opened_first_and_a_bad_file_stops_no_other(person, tmp_path):
    gm = person("gm", "brother-odo")
    gm.campaigns.start(SYSTEMS["cran"])
    (bad := tmp_path / "bad.cranchar").write_text("{")
    queue = queue_of(person("player"), bad, gm.send(), gm.send_pack())
    assert "is open" in queue.next_reply().text
    assert queue.next_reply().text.startswith("bad.cranchar: The file is damaged")
    assert isinstance(queue.next_reply(), CharacterImport)
    assert queue.is_empty


def test_a_character_with_no_campaign_here_asks_where_it_belongs_and_then_for_the_pack(person):
    gm = person("gm", "ysolde-venn")
    gm.campaigns.start(SYSTEMS["cran"])
    player = person("player", "ysolde-venn")
    queue = queue_of(player, gm.send())
    question = queue.next_reply()
    assert player.campaigns.listed() == []
    queue.go_on(question, 0)
    model = queue.next_reply()
    assert AWAITING_PACK in listing_of(model).introduction
    assert AWAITING_PACK in model.apply().text
    player.update(gm.send_pack())
    assert not player.campaign.info.awaits_pack


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_old_file_is_risky_to_compare_and_nothing_of_it_comes_ticked(pair, system):
    gm, _ = pair(system)
    old = gm.send()
    gm.edit(money=gm.sheet.money + 50, notes="Owes the ferryman.", items=gm.sheet.items[1:])
    now = gm.sheet
    queue = queue_of(gm, old)
    question = queue.next_reply()
    assert question.risky
    queue.go_on(question)
    model = queue.next_reply()
    assert "stays" not in listing_of(model).introduction
    assert {answer for _, answer in model.state().chosen} == {"ours"}
    with pytest.raises(Refusal, match="Tick what you want back"):
        model.apply()
    model.tick(next(one.part for one in model.changes if one.part.field == "items"), True)
    model.apply()
    assert replace(gm.sheet, items=now.items) == now
    assert len(gm.sheet.items) == len(now.items) + 1


def test_an_older_pack_is_risky(pair):
    gm, player = pair()
    older = gm.send_pack()
    gm.edit_entry("mace", name="Club")
    queue = queue_of(player, gm.send_pack(), older)
    assert queue.next_reply().lists == {"Changed": ["Club (weapon): Name Mace → Club"]}
    assert queue.next_reply().risky


def test_each_export_says_what_it_wrote(pair, tmp_path):
    gm, _ = pair()
    assert export_commands.of_character(gm.workspace, gm.sheet).warning is None
    gm.edit_entry("hand-bell", secret=True, name="Bell")
    party = export_commands.of_party(gm.workspace)
    assert (party.file, party.warning.lists) == (None, {"Brother Odo": ["Bell (gear)"]})
    assert party.write(tmp_path).text.startswith("Saved 6 sheets in the folder")
    for command, whole, words in (
        (export_commands.of_players_pack, False, "or 6 secret entries"),
        (export_commands.of_whole_campaign, True, "secrets too"),
    ):
        assert words in command(gm.workspace).write(path := tmp_path / "out.cranpack").text
        assert read_file(path).whole == whole


def test_an_empty_party_cannot_be_exported(start):
    with pytest.raises(Refusal, match="party is empty"):
        export_commands.of_party(start(bare=True))


def test_a_print_job_gives_what_is_chosen_and_remembers_the_paper(start, preferences, tmp_path):
    workspace = start("d100")
    job = PrintJob(workspace, preferences, "winnie-lau")
    assert (job.file_name, [one.title for one in job.documents()]) == ("Winnie Lau", ["Winnie Lau"])
    job.choose_who(WHOLE_PARTY)
    assert len(list(job.documents())) == 4
    job.choose_kind("rules")
    assert job.state().why_not_who
    job.save_markdown(path := tmp_path / "rules.md")
    assert path.read_text(encoding="utf-8") == job.markdown()
    assert job.markdown().startswith("# Rules at a glance")
    for paper in ("Letter", "A4"):
        job.choose_paper(paper)
        assert PrintJob(workspace, preferences).state().paper == paper
