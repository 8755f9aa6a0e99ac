"""A d100 character sheet."""

from cran_desktop.exchange.interface.document import (
    Block,
    Field,
    Paragraph,
    Stage,
    Table,
    TableRow,
    Tile,
    Tiles,
    Track,
)
from cran_desktop.exchange.interface.gear_table import gear_table
from cran_desktop.exchange.interface.sections import GAP, conditions, joined, terms, tile
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import arms, careers, gear, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign

BEST_SKILLS = 10


def sheet(campaign: Campaign, character: Character) -> list[Block]:
    """The blocks of a character's or an object's printed sheet."""
    if character.is_object:
        return _object(campaign, character)
    characteristics = [tile(name, score) for name, score in scores(campaign, character).items()]
    return [
        Tiles("Characteristics", characteristics, strong=True),
        _numbers(campaign, character),
        _attacks(campaign, character),
        _track(campaign, character),
        conditions(character),
        _trained(campaign, character),
        _careers(campaign, character),
        gear_table(campaign, D100_SYSTEM, character),
        _untrained(campaign, character),
    ]


def scores(campaign: Campaign, character: Character) -> dict[str, Sum]:
    """The character's row in the party summary's table of scores."""
    return {
        name: stats.characteristic(campaign, character, key)
        for key, name in stats.characteristic_names(campaign).items()
    }


def profile(campaign: Campaign, character: Character) -> list[Paragraph]:
    """The character's paragraphs in the party summary."""
    weapon = next(iter(arms.weapons(campaign, character).values()))
    rated = skills.trained_ratings(campaign, character)
    best = sorted(rated, key=lambda key: -rated[key].value)[:BEST_SKILLS]
    listed = (f"{skills.title(campaign, key)} {plain(rated[key].value)}" for key in best)
    return [
        Paragraph(f"{weapon.name} {gear.numbers_of(weapon)}", "In hand"),
        Paragraph(joined(*listed, by=", "), "Best skills"),
    ]


def _object(campaign: Campaign, thing: Character) -> list[Block]:
    tiles = [
        Tile("Structure", plain(thing.structure)),
        tile("Armour", stats.armour(campaign, thing)),
        Tile("Size", f"{plain(thing.size)} m"),
        tile("Top speed", stats.running_speed(campaign, thing), "km/h, or metres a round"),
    ]
    if thing.cover != "none":
        tiles.append(Tile("Cover", thing.cover))
    track = Track("Damage", thing.damage, [Stage("Breaks", thing.structure)], unit="structure")
    return [Tiles("Numbers", tiles, strong=True), track, conditions(thing)]


def _numbers(campaign: Campaign, character: Character) -> Tiles:
    resistance = arms.resistance(campaign, character)
    armour = stats.armour(campaign, character)
    cared_for = stats.healing_rate(campaign, character, under_care=True).value
    tiles = [
        tile("Resists melee", resistance.rating, resistance.name),
        tile("Armour", armour, armour.terms[0].label),
        tile("Run", stats.running_speed(campaign, character), "metres a round"),
        Tile("Move and act", plain(stats.acting_speed(campaign, character).value), "metres a round"),
        tile("Heals a day", stats.healing_rate(campaign, character), f"{cared_for} under care"),
    ]
    if character.scores is None:
        tiles.append(tile("Age", stats.age(campaign, character)))
    return Tiles("Numbers", tiles)


def _attacks(campaign: Campaign, character: Character) -> Table:
    fields = [
        Field("Weapon", 5, "name"),
        Field("Rating", 2.4, "number"),
        Field("Damage", 3.5, role="outcome"),
        Field("Range", 2.5),
        Field("Skill, and how the rating adds up", 9, role="working"),
    ]
    rows = []
    for weapon in arms.weapons(campaign, character).values():
        rating = arms.attack_rating(campaign, character, weapon)
        reach = range_words(weapon.max_range, weapon.area) or "melee"
        effects = words_for(EFFECT_HOOKS, campaign).on_hit(weapon.effects, weapon.effects_need_wound)
        rounds = f"Magazine of {weapon.magazine}" if weapon.max_range and weapon.magazine else ""
        notes = joined(rounds, f"bursts of {weapon.burst}" if weapon.fires_bursts else "", effects, by="; ")
        rows.append(TableRow([weapon.name, plain(rating.value), weapon.damage, reach, str(rating)], notes))
    return Table(
        "Attacks", fields, rows, "in melee, add 50 − the foe's resistance", spare=1, blank=4, topic="attacks"
    )


def _track(campaign: Campaign, character: Character) -> Track:
    stages = [
        Stage(rule.title(), stats.threshold(campaign, character, rule))
        for rule in ("wounded", "unconscious", "dead")
    ]
    aside = f"when wounded: {signed(campaign.number('wounded'))} to roll and to resist"
    return Track("Damage", character.damage, stages, aside, blank=90, unit="End", falls=1)


def _by_title(
    campaign: Campaign, character: Character, keys: set[skills.SkillKey]
) -> dict[skills.SkillKey, Sum]:
    ordered = sorted(keys, key=lambda key: sort_key(skills.title(campaign, key)))
    return skills.ratings(campaign, character, ordered)


def _own(campaign: Campaign, character: Character) -> set[skills.SkillKey]:
    specialities = (key for key in skills.listed(campaign, character) if key[1])
    practised = ((one.skill, one.speciality) for one in character.practice if any(one.hours.values()))
    return {*skills.trained(campaign, character), *specialities, *practised}


def _trained(campaign: Campaign, character: Character) -> Table:
    normal = campaign.number("normal_circumstances")
    rows = []
    for key, rating in _by_title(campaign, character, _own(campaign, character)).items():
        hours = character.practice_of(*key).hours.items()
        carried = joined(
            *(f"{number} h {experience.ACTIVITIES[one]}" for one, number in hours if number), by=", "
        )
        cells = [skills.title(campaign, key), plain(rating.value)]
        chance = float(
            percentile.chance(campaign, stats.hindered(campaign, character, rating).value + normal)
        )
        rows.append(TableRow(cells, working=joined(terms(rating), carried), chance=chance))
    aside = f"{signed(normal)} in normal circumstances"
    fields = [Field("Skill", 4, "name"), Field("Rating", 1, "number")]
    return Table(
        "Trained skills", fields, rows, aside, across=3, spare=3 if rows else 0, blank=39, topic="chances"
    )


def _untrained(campaign: Campaign, character: Character) -> Table:
    """A foe with finished numbers has no use for the list."""
    offered = {(one.id, "") for one in campaign.offered(Skill)} if character.scores is None else set()
    names = stats.characteristic_names(campaign)
    rows = []
    for key, rating in _by_title(campaign, character, offered - _own(campaign, character)).items():
        skill = campaign.get(Skill, key[0])
        name = f"{skill.name} (other)" if skill.specialised else skill.name
        rows.append(TableRow([name, names.get(skill.aptitude, "")[:3], plain(rating.value)]))
    fields = [Field("Skill", 6.6), Field("Apt.", 2), Field("Rating", 1.6, "number")]
    aside = f"{campaign.number('skill_base')} + aptitude − {stats.AVERAGE}"
    return Table("Other skills", fields, rows, aside, across=4, kept=2, topic="other-chances")


def _careers(campaign: Campaign, character: Character) -> Table:
    fields = [Field("Age", 1.2), Field("Career", 3, "name"), Field("Learnt", 12)]
    rows = [
        TableRow([one.ages, one.career, one.learnt]) for one in careers.career_history(campaign, character)
    ]
    origin = character.culture and f"culture: {campaign.name_of(character.culture)}"
    if origin and not rows:
        rows = [TableRow(["", "No career yet", ""], faint=True)]
    return Table("Careers", fields, rows, origin, f"culture: {GAP * 6}", blank=5)
