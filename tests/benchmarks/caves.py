"""A cave of 350 walls for benchmarks: two chambers with pillars, and a winding tunnel between them."""

import math
from dataclasses import replace
from itertools import pairwise
from random import Random

from cran_desktop.rules.combat.fight import PARTY, Position
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.maps import GroundMap, Wall

WIDTH = 48
MIDDLE = 14
_PIECES_A_SIDE = 127
_PILLARS = [(8, 9), (9, 19), (13, 13), (33, 10), (34, 17), (38, 8), (39, 20), (37, 14)]
_PILLAR_SIDES = 12


def _half_width(x):
    """Of the chambers, or of the tunnel of about 3 m."""
    chambers = (9 * math.sqrt(max(0, 1 - ((x - centre) / 9) ** 2)) for centre in (10, 38))
    return max(1.6 if 10 < x < 38 else 0, *chambers)


def _axis(x):
    return MIDDLE + (3 * math.sin((x - 18) * math.pi / 6) if 18 < x < 30 else 0)


def cave():
    random = Random(1)
    xs = [1 + (WIDTH - 2) * step / _PIECES_A_SIDE for step in range(_PIECES_A_SIDE + 1)]

    def side(sign):
        return [(x, _axis(x) + sign * _half_width(x) * random.uniform(0.95, 1.05)) for x in xs]

    outlines = [side(-1), side(1)]
    for centre in _PILLARS:
        turns = range(0, 360, 360 // _PILLAR_SIDES)
        corners = [geometry.ahead(centre, turn, random.uniform(0.7, 1)) for turn in turns]
        outlines.append([*corners, corners[0]])
    walls = tuple(Wall(start=start, end=end) for outline in outlines for start, end in pairwise(outline))
    return GroundMap(id="cave", name="Cave", width=WIDTH, height=2 * MIDDLE, walls=walls)


def in_a_cave(scene):
    """The fight with the party in one chamber, and out of their sight the foes in the other."""
    party = iter((11 - 2 * (place // 2), 15.5 - 4.5 * (place % 2)) for place in range(99))
    foes = iter((40 + 1.5 * (place // 4), 11 + 2 * (place % 4)) for place in range(99))
    placed = (
        one.but(
            position=Position(at=next(party), facing=90)
            if one.side == PARTY
            else Position(at=next(foes), facing=270)
        )
        for one in scene.fight.combatants
    )
    scene = replace(scene, map=cave()).with_fight(combatants=tuple(placed))
    return scene.with_ground(on=True, map="cave", arranged=True)
