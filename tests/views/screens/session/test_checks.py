from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSpinBox

from cran_desktop.rules.cran.body import Wounds
from cran_desktop.rules.cran.entries import Approach, Spell, Task
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import OddsBar, SimpleTable
from tests.fighting import fight_of
from tests.gestures import choose, click, find, last_toast, opened, pick, press, texts, type_in


def named(evening, entry_type, name):
    return [one for one in evening.workspace.campaign.offered(entry_type) if one.name == name]


def test_a_task_is_found_by_typing_and_rolled_by_the_best_at_it(evening):
    evening.edit(
        "Tam Sedge",
        skills={"acrobat": 5},
        abilities=(),
        attributes=evening.sheet("Tam Sedge").attributes.but(AG=13),
    )
    evening.edit("Pip Larkspur", skills={"acrobat": 2})
    evening.type("Search the tasks", "tightrope")
    assert evening.row_of("Tam Sedge")[:3] == ("Acrobat 5", "≤ 12", "74%")
    assert evening.row_of("Pip Larkspur")[0] == "needs Acrobat 3, has 2"
    evening.roll(12, 13)
    assert "Tam Sedge succeeds at “Walk a tightrope”.\nroll 12 ≤ 12\nTam Sedge fails" in evening.journal
    assert evening.row_of("Tam Sedge")[3] == "✕ by 1"
    press("Ctrl+Z")
    assert "fails" not in evening.journal + texts(evening.screen)
    assert evening.row_of("Tam Sedge")[3] == "✓"


def test_the_gm_goes_round_the_table_typing_each_players_dice(evening):
    evening.open_tab("Attributes")
    evening.click_row("Brother Odo")
    evening.roll(15)
    press("Down")
    evening.roll(8)
    assert [row[4] for row in evening.rows()[:3]] == ["✕ by 5", "✓ by 2", ""]
    assert "Brother Odo fails at Perception by 5." in evening.journal


def test_a_modifier_is_not_carried_over_to_the_next_task(evening):
    modifier = find(evening.screen, "Modifier", QSpinBox)
    type_in(modifier, "-3")
    evening.type("Search the tasks", "climb a wall")
    evening.roll(16)
    assert "Pip Larkspur fails at “Climb a wall” by 1." in evening.journal
    press("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "sneak")
    press("Down")
    assert (modifier.value(), "Sneak through a house" in texts(evening.screen)) == (0, True)


def test_one_who_cannot_try_is_not_asked_for_a_roll(evening):
    evening.type("Search the tasks", "tightrope")
    evening.click_row("Brother Odo")
    assert "No roll for Brother Odo: needs Acrobat 3." in texts(evening.screen)
    assert "Succeeds on" not in texts(evening.screen)


def test_a_made_up_task_is_kept_with_one_click(evening):
    click(evening.screen, "Make one up")
    evening.type("Name of the task", "<b>Read & run", enter=False)
    for box, text in (("Skill", "Scholar"), ("Difficulty", "Hard (7)"), ("Nature", "Mental (IQ)")):
        choose(find(evening.screen, box, QComboBox), text)
    type_in(find(evening.screen, "Minimum level", QSpinBox), "3")
    type_in(find(evening.screen, "Modifier", QSpinBox), "-2")
    assert "intermediate training" in texts(evening.screen)
    shown = evening.row_of("Ysolde Venn")
    assert shown[:2] == ("Scholar 3", f"≤ {7 + evening.sheet('Ysolde Venn').attributes.IQ - 10 - 2}")
    click(evening.screen, "Keep in the campaign")
    [task] = named(evening, Task, "<b>Read & run")
    assert (task.nature, task.approaches) == (
        "mental",
        (Approach(skill="scholar", difficulty="hard", minimum=3),),
    )
    assert find(evening.screen, "Tasks", SimpleTable).chosen_key() == task.id
    assert evening.row_of("Ysolde Venn") == shown


def test_a_task_needs_a_name_to_be_kept(evening):
    click(evening.screen, "Make one up")
    click(evening.screen, "Keep in the campaign")
    assert "Give the task a name" in last_toast(evening.window)


def test_the_whole_party_rolls_an_attribute_in_secret_as_one_step(evening):
    evening.open_tab("Attributes")
    click(evening.screen, "Secret roll")
    click(evening.screen, "Roll for the party")
    assert evening.journal.count(" at Perception") == len(evening.workspace.sheets("party"))
    assert evening.workspace.lines(LogFilter(public=True)) == []
    evening.open_tab("Rest")
    press("Ctrl+Z")
    assert evening.journal == ""
    assert evening.row_of("Tam Sedge")[3] == ""


def test_a_foes_roll_is_secret(evening):
    evening.open_tab("Attributes")
    click(evening.screen, "Foes too")
    evening.click_row("Goblin")
    evening.roll(3)
    assert "Secret · Goblin succeeds" in evening.journal


def test_no_chance_shows_while_odds_are_hidden(evening):
    assert any("%" in row[3] for row in evening.rows())
    pick(evening.window.menus.view, "Show odds")
    assert not any("%" in cell for row in evening.rows() for cell in row)
    assert not any(bar.isVisible() for bar in evening.screen.findChildren(OddsBar))


def cast(evening, spell, on):
    evening.open_tab("Spells")
    choose(find(evening.screen, "Cast on", QComboBox), on)
    evening.type("Search the spells", spell)


def test_a_spell_heals_and_a_note_in_the_middle_of_it_costs_no_roll(evening):
    evening.edit("Tam Sedge", wounds=Wounds(general=7))
    cast(evening, "knit flesh", "Tam Sedge")
    evening.roll(3)
    evening.type("Add a note", "He screams")
    evening.type("Healing", "4")
    assert evening.sheet("Tam Sedge").wounds.general == 2


def test_a_spell_can_be_resisted_and_otherwise_lasts(evening):
    cast(evening, "grit in the eyes", "Maud Harrow")
    needed = int(evening.row_of("Ysolde Venn")[1].removeprefix("≤ "))
    evening.roll(needed, 3)
    assert ("Maud Harrow, who resists" in evening.journal, evening.sheet("Maud Harrow").conditions) == (
        True,
        (),
    )
    evening.roll(needed, 18)
    assert "Grit in the eyes (2 turns)" in texts(evening.screen.party)


def test_a_spell_leaves_a_foe_of_the_list_unhurt(evening):
    before = evening.sheet("Goblin")
    cast(evening, "ember dart", "Goblin (foe)")
    evening.roll(3, 6)
    assert "casts Ember dart on Goblin, who takes" in evening.journal
    assert evening.sheet("Goblin") == before


def test_where_books_are_required_a_spell_outside_the_book_cannot_be_cast(evening):
    with evening.workspace.step("books", ScreenLink()) as step:
        step.put(evening.workspace.campaign.with_house_rule("spell_books", "required").info)
    evening.edit("Ysolde Venn", spell_book=())
    cast(evening, "kindle", "the caster, or a thing")
    assert evening.row_of("Ysolde Venn")[0] == "is not in the spell book"


def improvise(window, name, **fields):
    form = opened(window)
    for field, text in fields.items():
        type_in(find(form, field, QLineEdit), text)
    type_in(find(form, "Name", QLineEdit), name, enter=True)
    return form


def test_an_improvised_spell_is_cast_and_then_kept_with_one_click(evening):
    cast(evening, "kindle", "Maud Harrow")
    click(evening.screen, "Improvise…")
    improvise(evening.window, "Scorch", Damage="2d6")
    evening.roll(3, 12)
    assert "Ysolde Venn casts Scorch on Maud Harrow, who takes 9" in evening.journal
    assert named(evening, Spell, "Scorch") == []
    click(evening.screen, "Keep in the campaign")
    assert [(one.college, one.damage) for one in named(evening, Spell, "Scorch")] == [("ember", "2d6")]


def test_bad_dice_in_an_improvised_spell_lose_nothing_that_was_typed(evening):
    evening.open_tab("Spells")
    click(evening.screen, "Improvise…")
    form = improvise(evening.window, "Scorch", Damage="2x6")
    assert "“2x6” is not dice" in texts(form)
    assert (find(form, "Name", QLineEdit).text(), find(form, "Damage", QLineEdit).text()) == ("Scorch", "2x6")


def test_a_spell_is_improvised_and_kept_in_a_fight(evening):
    window, goblin = evening.window, evening.sheet("Goblin").but(id="copy", role="copy")
    table = fight_of(window, [evening.sheet("Ysolde Venn").but(overrides={"initiative": 99})], [goblin])
    click(window, "Cast spell")
    pick(find(window, "Spell"), "Improvise a spell…")
    improvise(window, "Scorch", Damage="1d6")
    pick(find(window, "Spell"), "Keep Scorch in the campaign")
    table.play(3, 4)
    assert "Ysolde Venn casts Scorch on Goblin, who takes" in table.log
    assert len(named(evening, Spell, "Scorch")) == 1


def test_a_spell_in_a_fight_is_offered_for_the_side_that_it_is_meant_for(evening):
    window, goblin = evening.window, evening.sheet("Goblin").but(id="copy", role="copy")
    odo = evening.sheet("Brother Odo").but(overrides={"initiative": 99})
    table = fight_of(window, [odo, evening.sheet("Tam Sedge").but(wounds=Wounds(general=7))], [goblin])
    click(window, "Cast spell")
    assert "Brother Odo casts Grave chill on Goblin" in texts(table.screen)
    pick(find(window, "Spell"), "Ease pain")
    assert "Brother Odo casts Ease pain\n" in texts(table.screen)
    pick(find(window, "Spell"), "Close the cut")
    assert "Brother Odo casts Close the cut on Tam Sedge" in texts(table.screen)
    click(window, "Attack")
    assert "Brother Odo attacks Goblin" in texts(table.screen)


def test_a_long_casting_on_a_friend_is_lost_to_a_wound(evening):
    window, goblin = evening.window, evening.sheet("Goblin").but(id="copy", role="copy")
    odo = evening.sheet("Brother Odo").but(overrides={"initiative": 99})
    table = fight_of(window, [odo], [goblin])
    table.screen.fights.change("the distance", lambda scene: scene.with_fight(opening_distance=10))
    click(window, "Cast spell")
    pick(find(window, "Spell"), "Knit flesh")
    assert "this is turn 1.\n" in texts(table.screen)
    table.play("Return")
    click(window, "Damage…")
    type_in(find(opened(window), "Amount"), "5", enter=True)
    window.activateWindow()
    table.play(15, "W", "Return")
    assert (table.acting, table.stance("Brother Odo").spell) == ("Brother Odo", "")


def test_short_of_height_the_roll_keeps_its_size_and_stays_in_sight(evening, window):
    evening.open_tab("Spells")
    evening.type("Search the spells", "salamander")
    evening.roll(9)
    field = QApplication.focusWidget()
    height = field.height()
    window.resize(1050, 540)
    for _ in range(3):
        QApplication.processEvents()
    assert field.visibleRegion().boundingRect().height() == height
    assert find(evening.screen, "Roll everything").visibleRegion().boundingRect().height() > 20
