"""What is offered in place of a shot that no roll could land."""

from cran_desktop.rules.combat import planning
from tests.rules.fighting import BOW, RIFLE, prompt_after, turn, wait
from tests.rules.ground.fields import field, offered


def offers(scene, count):
    found = []
    for _ in range(count - 1):
        command = offered(scene).command
        found.append(command.manoeuvre)
        scene = wait(turn(scene, **vars(command))[0])
    return [*found, offered(scene).command.manoeuvre]


def rifleman(attack, metres):
    shooter = {"at": (0, 0), "attack": attack, "weapon": {**RIFLE, "to_hit": 0}}
    return field(shooter, (metres, 0), system="d100")


def test_aim_is_offered_until_the_shot_can_hit():
    assert offers(rifleman(41, 110), 1) == ["attack"]
    assert offers(rifleman(40, 110), 2) == ["aim", "attack"]
    assert offers(rifleman(15, 110), 4) == ["aim", "aim", "aim", "attack"]


def test_closing_in_is_offered_where_no_aim_would_be_enough():
    assert offers(rifleman(10, 105), 2) == ["run", "aim"]


def test_in_cran_it_is_the_best_defence_that_counts():
    scene = field({"at": (0, 0), "weapon": BOW, "level": 0}, (140, 0))
    plan = offered(scene)
    assert plan.command.manoeuvre in ("aim", "run")
    shot = plan.command.but(manoeuvre="attack")
    needed = planning.plan(scene, shot).shortfall

    def with_three_sixes(modifier):
        command = vars(shot.but(modifier=modifier))
        return turn(scene, prompt_after(scene, **command).best, 18, 1, **command)[1].result.verdict

    assert with_three_sixes(needed - 1) == "defended"
    assert with_three_sixes(needed) == "hit"
