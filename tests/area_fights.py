"""Weapons, spells and small fights with areas, for tests."""

from dataclasses import replace

from cran_desktop.exchange.files.encounter import encounter_from
from cran_desktop.exchange.files.replay import replay
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.cran.entries import College, Spell
from cran_desktop.rules.d100.character.quick import quick_character
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.rules.model.area import Area
from cran_desktop.storage.history import ScreenLink
from tests.fighting import make_swordsman
from tests.rules.fighting import USUAL

FLASK = {"name": "Flask", "damage": "2d6", "max_range": 20, "area": {"shape": "circle", "size": 2}}
BREATH = {"name": "Breath", "damage": "2d6", "area": {"shape": "cone", "size": 9}}
GRENADE = {"name": "Grenade", "damage": "3d10", "max_range": 30, "area": {"shape": "circle", "size": 2}}
FIRE = College(id="fire", name="Fire")
FIREBALL = Spell(id="fireball", name="Fireball", college="fire", range=30, damage="2d6", area=Area(size=3))


def area_file(system, weapon, *foes, friends=(), walls=(), turns=(), **attacker):
    """Ansa, at 0, 0 and first to act, against "Foe 1" and so on. Each other is a point, or the keys of a combatant."""

    def others(word, side, people):
        keys = (one if isinstance(one, dict) else {"at": list(one)} for one in people)
        return [
            {"name": f"{word} {n}", "side": side, **USUAL[system], **one} for n, one in enumerate(keys, 1)
        ]

    ansa = {"name": "Ansa", "side": "Party", **USUAL[system], "weapon": weapon, "at": [0, 0], **attacker}
    return {
        "system": system,
        "ground": {
            "walls": [{"from": list(start), "to": list(end), "kind": kind} for start, end, kind in walls]
        },
        "combatants": [ansa, *others("Foe", "Foes", foes), *others("Friend", "Party", friends)],
        "turns": [{"actor": "Ansa", **one} for one in turns],
    }


def area_fight(*arguments, **keys):
    return turn_order.start(encounter_from(area_file(*arguments, **keys)).scene)


def victims(*arguments, point, rolls, **keys):
    """What `replay --json` says of the victims of Ansa's one attack."""
    file = area_file(*arguments, turns=[{"point": list(point), "rolls": rolls}], **keys)
    [turn] = replay(encounter_from(file)).as_data()["turns"]
    assert turn["outcome"] == "area"
    return turn["victims"]


def make_mage(name="Ansa"):
    """A swordsman of the party who acts first, and casts fire spells on 18 or less."""
    return replace(make_swordsman(name, 14, "party"), skills={"fire": 9})


def learn(workspace, *spells):
    """Adds the college of fire and some of its spells to a campaign."""
    with workspace.step("the spells", ScreenLink("campaign")) as step:
        for entry in (FIRE, *spells):
            step.put(entry)


def make_grenadier(name, role="copy", **weapon):
    """A d100 fighter with attack and defence 50, and three grenades. The party acts first."""
    grenade = Weapon(
        id="grenade", name="Grenade", damage="3d10", max_range=30, area=Area(size=2), used_up=True
    )
    scores = {"Perception": 60, "Reflexes": 60, "Agility": 60} if role == "party" else {}
    sheet = quick_character(name, name, scores, (50, 50), replace(grenade, **weapon), 0, 1.8)
    return replace(sheet, role=role, items=tuple(replace(item, quantity=3) for item in sheet.items))
