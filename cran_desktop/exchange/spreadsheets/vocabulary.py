"""What GMs write in their spreadsheets, where it differs from the app's own words."""

from collections.abc import Mapping


def _listed(table: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    return {key: tuple(spellings.split(", ")) for key, spellings in table.items()}


def _meanings(table: Mapping[str, str]) -> dict[str, str]:
    return {spelling: key for key, spellings in _listed(table).items() for spelling in spellings}


# By the kind of entry.
LISTS = _listed(
    {
        "ability": "advantage, advantages, disadvantage, disadvantages, trait, traits, talent, talents",
        "style": "combat style, combat styles",
        "college": "school, schools",
        "weapon": "arms",
        "armour": "armor, armors",
        "gear": "equipment, kit",
        "manoeuvre": "maneuver, maneuvers, manoeuver",
        "career": "profession, professions, occupation, occupations",
        "object": "vehicle, vehicles",
        "foes": "monster, monsters, creature, creatures, enemy, enemies, npc, npcs, bestiary",
    }
)
# Single words of a heading.
WORDS = _meanings(
    {
        "damage": "dmg, dam, damages",
        "min": "minimum, minimal, required, requirement, requires, req, reqd, needed",
        "max": "maximum, maximal, cap, limit, top",
        "st": "str, strength",
        "ag": "agi, agility",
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
    }
)
FILLER = {"of", "the", "in", "base", "roll", "score", "rating", "each", "s"}
# Whole headings, by field. The order of their words makes no difference.
HEADINGS = _listed(
    {
        "name": "title, item, item name",
        "description": "notes, note, desc, descr, details, comment, comments, remarks, text, special, summary",
        "secret": "hidden, gm only",
        "weight": "kg, lb, lbs",
        "price": "cost, value, gp, sp",
        "cost": "chp, points, price, point cost, chp cost, character points, cp",
        "damage": "dice, damage dice, damage die",
        "min_st": "st, st min req",
        "max_damage": "max",
        "hp": "hit points, hitpoints, durability, breakage",
        "speed": "missile speed, max speed",
        "max_range": "range",
        "range": "max range",
        "two_handed": "2h, two hands, two hand, hands",
        "thrown": "throwable, throwing",
        "adds_st": "add st",
        "load_turns": "load, reload, load time, reload time, loading",
        "ammunition": "ammo",
        "to_hit": "hit, accuracy, acc, hit bonus, to hit bonus, attack bonus",
        "dr": "damage resistance, damage reduction, protection, armour",
        "pr": "protection, protection rating, shield",
        "armour": "protection, points, armour points, armour value, rating, ap, dr",
        "covers": "location, locations, coverage, protects, locations covered",
        "bundle": "pack of",
        "difficulty": "diff",
        "minimum": "min level, min skill, min skill level, level",
        "nature": "type, attribute, stat",
        "resistance": "resist, resisted, save",
        "college": "school",
        "casting_time": "time, cast time, time to cast",
        "healing": "heal, heals",
        "effects": "effect",
        "aptitude": "characteristic, stat, attribute",
        "category": "group, type",
        "at": "attack, at bonus, attack bonus",
        "defence": "defence bonus",
        "movement": "move",
        "size": "length",
        "structure": "structure points, hp, hit points",
        "health": "ht",
        "endurance": "end",
        "reflexes": "ref",
        "level": "skill, skill level",
    }
)
# Headings that hold the names only where no other column does.
VAGUE_NAMES = ("type", "kind", "model")
# Cells that mean "none", by field.
NOTHINGS = _listed(
    {
        "max_range": "melee, touch, close",
        "range": "touch, self, personal",
        "duration": "instant, instantaneous",
        "price": "free",
        "weight": "negligible, neg, neg.",
        "max_damage": "unlimited, no limit, no max, no maximum, ∞",
        "hp": "unbreakable, ∞",
        "speed": "0, melee",
    }
)
# Cells that name one of a field's choices.
CHOICES = _meanings(
    {
        "average": "medium, normal, moderate, avg",
        "hard": "difficult",
        "physical": "ag, agility",
        "mental": "iq, intelligence",
        "body": "torso, chest, trunk",
        "foot": "feet",
        "turns": "round, rounds",
        "minutes": "mins",
        "hours": "hr, hrs",
    }
)
# Words that may follow the dice in a cell of damage. Any other is more likely a slip.
DAMAGE_TYPES = (
    *("slashing", "piercing", "bludgeoning", "cutting", "crushing", "impaling", "blunt"),
    *("fire", "cold", "poison", "acid", "lightning"),
)
EVERY_CHOICE = {"all", "everything", "everywhere", "full", "whole body", "full body"}
YES = {"yes", "y", "true", "x", "1", "✓", "✔", "☑"}
NO = {"no", "n", "false", "0", "✗", "☐"}
# Under the heading "Hands", 1 is not a yes.
TWO_HANDS = {"2", "two", "2h", "both", "two-handed"}
ONE_HAND = {"1", "one", "1h", "one-handed"}
