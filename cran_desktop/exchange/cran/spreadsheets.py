"""CRAN's lists in spreadsheets: the words that GMs use for them, and the layouts of tasks, spells and weapons."""

import re
from typing import get_args

from cran_desktop.exchange.cran.location_phrase import LOCATION_PHRASE
from cran_desktop.exchange.spreadsheets.grids import Cell, as_text, quoted
from cran_desktop.exchange.spreadsheets.headings import Headings
from cran_desktop.exchange.spreadsheets.list_format import Dialect
from cran_desktop.exchange.spreadsheets.names import Names, choose, same_name
from cran_desktop.exchange.spreadsheets.phrases import Phrase, match_phrase
from cran_desktop.exchange.spreadsheets.table import RULE, Table, join_cells
from cran_desktop.exchange.spreadsheets.template_phrases import row_phrases
from cran_desktop.exchange.spreadsheets.vocabulary import COMMON, Vocabulary, by_spelling
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import BodyLocation
from cran_desktop.rules.cran.entries import SKILL_KINDS, Approach, Difficulty, Spell, Task
from cran_desktop.rules.cran.equipment import Weapon
from cran_desktop.rules.cran.making.templates import Score, SkillLevel
from cran_desktop.rules.model.fields import described_fields
from cran_desktop.rules.model.templates import KitItem

_VOCABULARY = Vocabulary(
    lists={
        "ability": "advantage, advantages, disadvantage, disadvantages, trait, traits, talent, talents",
        "style": "combat style, combat styles",
        "college": "school, schools",
        "weapon": "arms",
        "armour": "armor, armors",
        "gear": "equipment, kit",
        "manoeuvre": "maneuver, maneuvers, manoeuver",
    },
    words={"st": "str, strength", "ag": "agi, agility"},
    headings={
        "cost": "chp, points, price, point cost, chp cost, character points, cp",
        "min_st": "st, st min req",
        "max_damage": "max",
        "hp": "hit points, hitpoints, durability, breakage",
        "speed": "missile speed, max speed",
        "foes.speed": "projectile speed",  # A foe's "Speed" is how fast it walks.
        "range": "max range",
        "two_handed": "2h, two hands, two hand, hands",
        "thrown": "throwable, throwing",
        "adds_st": "add st",
        "load_turns": "load, reload, load time, reload time, loading",
        "ammunition": "ammo",
        "dr": "damage resistance, damage reduction, protection, armour",
        "pr": "protection, protection rating, shield",
        "covers": "location, locations, coverage, protects, locations covered",
        "bundle": "pack of",
        "difficulty": "diff",
        "minimum": "min level, min skill, min skill level, level",
        "nature": "type, attribute, stat",
        "resistance": "resist, resisted, save",
        "college": "school",
        "casting_time": "time, cast time, time to cast",
        "healing": "heal, heals",
        "at": "attack, at bonus, attack bonus",
        "defence": "defence bonus",
        "movement": "move",
        "health": "ht",
        "level": "skill, skill level",
    },
    nothings={
        "range": "touch, self, personal",
        "duration": "instant, instantaneous",
        "max_damage": "unlimited, no limit, no max, no maximum, ∞",
        "hp": "unbreakable, ∞",
        "speed": "0, melee",
    },
    choices={
        "average": "medium, normal, moderate, avg",
        "hard": "difficult",
        "physical": "ag, agility",
        "mental": "iq, intelligence",
        "body": "torso, chest, trunk",
        "foot": "feet",
    },
)
_ANYONE = "anyone"
_DIFFICULTIES = {one: one for one in get_args(get_args(Difficulty)[0])}
_APPROACH_HEADINGS = Headings(Task, described_fields(Approach)[1:], COMMON.plus(_VOCABULARY))
_TIME = re.compile(r"([0-9]+) ?([^\W\d]+)\.?")
# Only these words may follow the dice. Any other is more likely a slip.
_DAMAGE_TYPES = (
    "slashing|piercing|bludgeoning|cutting|crushing|impaling|blunt|fire|cold|poison|acid|lightning"
)
_TYPED_DAMAGE = re.compile(rf"(.*[0-9]),? \(?({_DAMAGE_TYPES})\)?", re.IGNORECASE)


def _write_approach(approach: Approach, names: Names) -> str:
    minimum = f", minimum {approach.minimum}" if approach.minimum else ""
    return f"{names.name_of(approach.skill) or _ANYONE} ({approach.difficulty}{minimum})"


def _read_approach(text: str, names: Names) -> Approach:
    level = r"(?:[,/ ]+(?:min(?:imum|\.)?(?: level)? ?)?(?P<minimum>[0-9]{1,9}))?"
    found = match_phrase(
        text,
        "“Burglar (easy, minimum 2)” or “anyone (hard)”",
        rf"(?P<skill>.+?)(?: ?\(|:? )(?P<difficulty>{'|'.join(_DIFFICULTIES)}){level}\)?",
        r"(?P<skill>.+?) \((?P<difficulty>[^(),]+), minimum (?P<minimum>[^()]+)\)",
        r"(?P<skill>.+)",
    ).groupdict()
    skill = found["skill"]
    is_anyone = skill.lower() == _ANYONE and not names.knows(skill, SKILL_KINDS)
    minimum = found.get("minimum") or "0"
    if not re.fullmatch("[0-9]{1,9}", minimum):
        raise Refusal(f"The minimum {quoted(minimum)} is not a whole number.")
    return Approach(
        skill="" if is_anyone else names.id_of(skill, SKILL_KINDS),
        difficulty=choose(
            found.get("difficulty", "average"), _DIFFICULTIES, by_spelling(_VOCABULARY.choices)
        ),
        minimum=int(minimum),
    )


def _gather_approaches(table: Table) -> None:
    """Makes one cell of a task's row for each skill, and of the columns for the difficulty and the minimum."""
    own = table.columns()
    found = _APPROACH_HEADINGS.match_row(table.headings, dict.fromkeys(own.values(), ""))
    extra = {name: column for column, name in found.items() if name != "name"}
    columns = [own["approaches"], *extra.values()] if "approaches" in own else list(extra.values())
    if not extra or "name" not in own or table.has_failed(columns):
        return
    others = [column for column in own.values() if column not in (own["name"], columns[0])]
    first_rows: dict[str, list[Cell]] = {}
    name = ""
    for index, row in list(table.body()):
        given = {key: as_text(row[at]) for key, at in extra.items() if not RULE.fullmatch(as_text(row[at]))}
        how = f"({given.get('difficulty', 'average')}, minimum {given.get('minimum', 0)})"
        skills = re.split("[;,\n]", as_text(row[own["approaches"]]) if "approaches" in own else "")
        phrases = [f"{skill.strip()} {how}" for skill in skills if not RULE.fullmatch(skill)]
        join_cells(row, columns, "; ".join(phrases or [f"{_ANYONE} {how}"]))
        name = same_name(as_text(row[own["name"]])) or name
        first = first_rows.setdefault(name, row)
        if first is not row and all(row[at] in ("", first[at]) for at in others):
            first[columns[0]] = f"{first[columns[0]]}; {row[columns[0]]}"
            table.rows[index] = []
    join_cells(table.headings, columns, "Skills")


def _split_damage(table: Table) -> None:
    table.split("damage", "damage_type", _TYPED_DAMAGE)


def _split_duration_and_damage(table: Table) -> None:
    table.split("duration", "duration_unit", _TIME)
    _split_damage(table)


DIALECT = Dialect(
    _VOCABULARY,
    phrases={
        BodyLocation: LOCATION_PHRASE,
        Approach: Phrase(_write_approach, _read_approach),
        **row_phrases(KitItem, Score, SkillLevel),
    },
    layouts={Task: _gather_approaches, Spell: _split_duration_and_damage, Weapon: _split_damage},
)
