from cran_desktop.rules.core.messages import message
from cran_desktop.storage.history import ScreenLink
from tests.fighting import fight_of


def test_a_body_of_the_gms_own_is_aimed_at_by_key_and_by_click(window, start, swordsman):
    workspace = start(bare=True)
    winged = workspace.campaign.entries["winged"]
    own = [winged.location("tail").but(name=name) for name in ("soft belly", "horn")]
    with workspace.step(message("undo.test", "a drake"), ScreenLink("campaign")) as step:
        step.put(winged.but(id="drake", name="Drake", locations=(*winged.locations, *own)))
    table = fight_of(window, [swordsman("Ansa", 13, "party")], [swordsman("Drake", 11).but(body="drake")])
    figure = table.screen.close_up.figure
    assert (figure.drawing().figure.name, list(figure.drawing().listed)) == ("winged", ["soft belly", "horn"])
    aimed = []
    for letter in "WKTXXXN":
        table.play(f"Shift+{letter}")
        aimed.append(figure.chosen)
    assert aimed == ["left wing", "right hind leg", "tail", "soft belly", "horn", "soft belly", "soft belly"]
    figure.spot("horn").click()
    table.play("N", 1, 2, "Shift+Return")
    assert table.sheet("Drake").wounds.at("horn").damage > 0
