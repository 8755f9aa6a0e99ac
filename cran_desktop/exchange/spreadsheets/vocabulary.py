"""What GMs write in their spreadsheets, where it differs from the app's own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from cran_desktop.rules.core.text import folded


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Other spellings of the app's words. Each value lists some, parted by commas.

    A key of `headings` may be "kind.field". In that list the field is then known only by its label and these.
    """

    lists: Mapping[str, str] = field(default_factory=dict)  # By the kind of entry.
    words: Mapping[str, str] = field(default_factory=dict)  # Single words of a heading.
    headings: Mapping[str, str] = field(default_factory=dict)  # By field, with their words in any order.
    nothings: Mapping[str, str] = field(default_factory=dict)  # Cells that mean "none", by field.
    choices: Mapping[str, str] = field(default_factory=dict)  # Cells that name one of a field's choices.

    def plus(self, other: "Vocabulary") -> "Vocabulary":
        """A vocabulary with the spellings of both."""
        tables = {}
        for part in fields(self):
            table = dict(getattr(self, part.name))
            for key, more in getattr(other, part.name).items():
                table[key] = ", ".join([*spellings(table, key), more])
            tables[part.name] = table
        return Vocabulary(**tables)


def spellings(table: Mapping[str, str], key: str) -> list[str]:
    """What one of a vocabulary's tables lists for a key."""
    return table[key].split(", ") if key in table else []


def by_spelling(table: Mapping[str, str]) -> dict[str, str]:
    """One of a vocabulary's tables turned round: the key for each spelling."""
    return {spelling: key for key in table for spelling in spellings(table, key)}


def squeezed(text: str) -> str:
    """Only the letters and digits, so that "Max. range" and "max_range" are one."""
    return "".join(filter(str.isalnum, folded(text)))


# What holds in any rule system.
COMMON = Vocabulary(
    lists={"foes": "monster, monsters, creature, creatures, enemy, enemies, npc, npcs, bestiary"},
    words={
        "damage": "dmg, dam, damages",
        "min": "minimum, minimal, required, requirement, requires, req, reqd, needed",
        "max": "maximum, maximal, cap, limit, top",
        "range": "rng",
        "speed": "spd",
        "weight": "wt, wgt, wght, mass",
        "level": "lvl, lv",
        "points": "pts, pt, point",
        "bonus": "mod, modifier, adjustment",
        "armour": "armor",
        "defence": "defense, def",
        "attack": "att, atk",
        "skill": "skills",
        "two": "2",
    },
    headings={
        "name": "title, item, item name",
        "description": "notes, note, desc, descr, details, comment, comments, remarks, text, special, summary",
        "secret": "hidden, gm only",
        "weight": "kg, lb, lbs",
        "price": "cost, value, gp, sp",
        "damage": "dice, damage dice, damage die",
        "max_range": "range, long range, extreme range",
        "effects": "effect",
        # In these lists a column headed "Effect" is prose, so their effects go only by their own labels.
        "weapon.effects": "on hit",
        "gear.effects": "on use",
        "task.effects": "on success",
        "skill.effects": "on success",
        "manoeuvre.effects": "on hit",
        "size": "length",
        "area": "area of effect, aoe",
    },
    nothings={
        "max_range": "melee, touch, close",
        "area": "one target, single, single target",
        "price": "free",
        "weight": "negligible, neg, neg.",
    },
    choices={"turns": "round, rounds", "minutes": "mins", "hours": "hr, hrs"},
)
FILLER = {"of", "the", "in", "base", "roll", "score", "rating", "each", "s"}
VAGUE_NAMES = ("type", "kind", "model")  # Headings that hold the names only where no other column does.
NOTHING = {"none", "-", "--", "–", "—", "−", "n/a", "na", "null"}
EVERY_CHOICE = {"all", "everything", "everywhere", "full", "whole body", "full body"}
YES = {"yes", "y", "true", "x", "1", "✓", "✔", "☑"}
NO = {"no", "n", "false", "0", "✗", "☐"}
# Under the heading "Hands", 1 is not a yes.
TWO_HANDS = {"2", "two", "2h", "both", "two-handed"}
ONE_HAND = {"1", "one", "1h", "one-handed"}
