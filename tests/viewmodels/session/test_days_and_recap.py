from dataclasses import replace

import pytest

from cran_desktop.exchange.notes import as_markdown
from cran_desktop.rules.combat import rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.session import experience as cran_experience
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.session import experience as d100_experience
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100.session.days import DaysModel
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.session.evening import Evening, store_outcomes
from cran_desktop.viewmodels.session.recap import RecapModel
from tests.played_fights import prepared
from tests.viewmodels.session.steps import edit, journal, sheet


def test_one_step_heals_trains_and_ages_the_party_and_one_undo_takes_it_back(tool):
    model = tool(DaysModel, "d100")
    workspace = model.workspace
    edit(workspace, "Winnie Lau", damage=8, days_since=360)
    edit(workspace, "Anders Quill", damage=8, conditions=(Condition(name="Lamp", minutes=70),))
    before = workspace.sheets("party")
    skill = model.offered_skills("winnie-lau")[0]
    model.toggle_resting("anders-quill")
    model.train("winnie-lau", skill.ability)
    model.choose_activity("tuition")
    model.set_days(30)
    age = stats.age(workspace.campaign, sheet(workspace, "Winnie Lau")).value
    [row] = model.training().rows
    assert (
        row.cells[2] == f"{skill.rating.value} → {skill.rating.value + 2}, 20 h carried"
    )  # 120 hours, 50 a point.
    assert row.cells[3].startswith(f"{age} → {age + 1}")

    model.pass_days()
    winnie, anders = sheet(workspace, "Winnie Lau"), sheet(workspace, "Anders Quill")
    assert (winnie.damage, winnie.days_since, stats.age(workspace.campaign, winnie).value) == (0, 25, age + 1)
    assert winnie.practice_of(*skill.skill).hours == {"tuition": 20}
    assert (anders.damage, anders.days_since, anders.conditions) == (8, 30, ())
    assert journal(workspace)[0] == "30 days pass."
    workspace.undo()
    assert (workspace.sheets("party"), journal(workspace)) == (before, [])


def test_a_birthday_knocks_nobody_out(start):
    workspace = start("d100")
    old = replace(sheet(workspace, "Winnie Lau"), years_since=40)
    awake = (replace(old, damage=damage) for damage in range(200, 0, -1))
    barely = next(one for one in awake if stats.state(workspace.campaign, one) == "active")
    [aged] = d100_experience.pass_days(workspace.campaign, barely, 3650, new_stamp()).fighters
    assert (aged.sheet.years_since, stats.state(workspace.campaign, aged.sheet)) == (50, "active")


def award(workspace, hero):
    if workspace.system.key == "cran":
        return cran_experience.award(workspace.campaign, hero, 3, new_stamp())
    skill = next(one.id for one in workspace.campaign.entries.values() if one.kind == "skill")
    return d100_experience.award(workspace.campaign, hero, [(skill, "")], "work", 100, new_stamp())


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_recap_tells_fights_loot_awards_and_public_notes_and_nothing_hidden(
    tool, preferences, system, tmp_path
):
    model = tool(RecapModel, system)
    workspace = model.workspace
    assert model.state().is_empty
    hero, friend = workspace.sheets("party")[:2]
    foe = replace(
        next(one for one in workspace.sheets("foe") if not one.is_object), name="Thief", money=6, items=()
    )
    scene = prepared(workspace.system, workspace.campaign, [hero, friend], [foe, foe], "Hush ambush")
    scene = sides.join(scene, replace(foe, id="x", name="Hush lurker", role="copy", money=0), FOES)
    scene = scene.with_combatant("x", hidden=True)
    scene = rulings.set_state(turn_order.start(scene), friend.id, "unconscious")
    for who in scene.sheets.keys() - {hero.id, friend.id}:
        scene = rulings.set_state(scene, who, "dead")
    with workspace.step("a fight", ScreenLink()) as step:
        workspace.put_scene(step, turn_order.finish(scene))
    fight = FightModel(workspace, preferences)
    fight.open_fight(scene.fight.id)
    next(one for one in fight.preparation.loot.takers_menu() if hero.name in one.text).run()
    awarded = award(workspace, workspace.get(Sheet, hero.id))
    store_outcomes(workspace, "awards", ScreenLink(), [awarded])
    Evening(workspace).add_note("The **ferry** is ours", secret=False)
    Evening(workspace).add_note("Hush, it leaks", secret=True)
    model.set_title("The ford")
    model.set_date("March 14, 2026")
    model.write_story("We crossed.")

    assert [as_markdown(line) for line in model.state().lines] == [
        "# The ford",
        f"*{workspace.campaign.info.name} · evening 1 · 14 March 2026*",
        "## What happened",
        "We crossed.",
        "## Notes",
        "* The **ferry** is ours",
        "## Fights",
        "* **Against Thief × 2**: won in 1 round.",
        "  - All of them: dead.",
        f"  - {friend.name} was knocked out.",
        "## Loot",
        f"* {hero.name} gets 12 in money.",
        "## Awards",
        f"* {awarded.lines[0].text}",
    ]
    model.save_page(tmp_path / "recap.html")
    for text in (model.markdown(), (tmp_path / "recap.html").read_text("utf-8")):
        assert "Thief × 2" in text
        assert "Hush" not in text

    scene = prepared(
        workspace.system, workspace.campaign, [hero, friend], [foe, replace(foe, name="Cook")], "Kitchen"
    )
    scene = turn_order.start(replace(scene, fight=replace(scene.fight, id="kitchen")))
    for who, one in sorted(scene.sheets.items(), key=lambda pair: pair[0] != hero.id):
        scene = rulings.set_state(scene, who, "dead" if one.name == "Cook" else "unconscious")
    with workspace.step("another fight", ScreenLink()) as step:
        workspace.put_scene(step, turn_order.finish(scene))
    for told in ("Dead: Cook.", ": Thief.", f"{hero.name} and {friend.name} were knocked out."):
        assert told in model.markdown()

    Evening(workspace).begin_next()
    assert model.state().is_empty
    model.reveal("1")
    assert (model.state().title, model.state().evenings.options[1][1]) == ("The ford", "1 · The ford")
    with pytest.raises(Refusal, match="not a date"):
        model.set_date("3/4/26")
