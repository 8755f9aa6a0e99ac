"""Small fights on the ground, for tests."""

from dataclasses import replace

from cran_desktop.rules.combat import planning, suggestions, turn_order
from cran_desktop.rules.combat.fight import PARTY
from cran_desktop.rules.ground.maps import GroundMap, Wall
from tests.rules.fighting import prepared


def wall(start, end, kind="wall", **more):
    return Wall(start=start, end=end, kind=kind, id="door" if kind == "door" else "", **more)


def square(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def laid_out(*people, system="cran", walls=(), zones=()):
    """A prepared fight. Each of the people is a point, or a combatant's keys with `at`. Ansa's side is the party."""
    written = [one if isinstance(one, dict) else {"at": one} for one in people]
    sides = (PARTY, "B", PARTY, "B")
    scene = prepared(
        system,
        *({"side": side, **one, "at": list(one["at"])} for one, side in zip(written, sides, strict=False)),
    )
    return replace(scene, map=GroundMap(id="map", name="Map", walls=tuple(walls), zones=tuple(zones)))


def field(*people, **ground):
    return turn_order.start(laid_out(*people, **ground))


def offered(scene):
    """The plan that the app offers whoever is acting."""
    return planning.plan(scene, suggestions.usual_command(scene))
