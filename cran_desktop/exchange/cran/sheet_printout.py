"""A CRAN character sheet."""

from dataclasses import replace
from math import ceil

from cran_desktop.exchange.cran.figures import figure_named
from cran_desktop.exchange.interface.document import (
    Beside,
    Block,
    BodyDiagram,
    Field,
    Paragraph,
    Prose,
    Section,
    Spot,
    Stage,
    Table,
    TableRow,
    Tile,
    Tiles,
    Track,
)
from cran_desktop.exchange.interface.gear_table import gear_table
from cran_desktop.exchange.interface.sections import GAP, conditions, joined, terms, tile
from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import counted, percent, plain
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.cran.body import HUMAN
from cran_desktop.rules.cran.character import arms, gear, points, ratings, reshaping, stats, tasks
from cran_desktop.rules.cran.character.attack_lines import AttackLine, attack_lines, in_use
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import spells
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES, Ability, Approach, Spell, Task
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.health import left_of
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import time_span

MOST_SKILLS_BESIDE_FIGURE = 14
MOST_SPELLS_ABOVE_FIGURE = 5


def sheet(campaign: Campaign, character: Character) -> list[Block]:
    """The blocks of a character's or an object's printed sheet."""
    if character.is_object:
        return _object(campaign, character)
    skills = _skills(campaign, character)
    left: list[Section] = [
        skills,
        _abilities(campaign, character),
        conditions(character),
        _body(campaign, character),
    ]
    below = gear_table(campaign, CRAN_SYSTEM, character, blank=24)
    if len(skills.rows) > MOST_SKILLS_BESIDE_FIGURE:
        left[0] = replace(below, across=1)
        below = replace(skills, across=2)
    magic = _spells(campaign, character)
    beside = Beside(left, [_figure(campaign, character), _track(campaign, character)], "Reminders")
    chances = _tasks(campaign, character)
    # A mage needs the spells in every fight. If they push the figure to the next page, a table fills the gap.
    rest: list[Block] = [beside, below, magic, chances]
    if len(magic.rows) > MOST_SPELLS_ABOVE_FIGURE:
        rest = [magic, below, beside, chances]
    elif magic.rows:
        rest = [magic, beside, below, chances]
    return [
        _attributes(campaign, character),
        _numbers(campaign, character),
        _attacks(campaign, character),
        *rest,
    ]


def scores(campaign: Campaign, character: Character) -> dict[str, Sum]:
    """The character's row in the party summary's table of scores."""
    return {ATTRIBUTE_NAMES[key]: stats.attribute(campaign, character, key) for key in ATTRIBUTES}


def profile(campaign: Campaign, character: Character) -> list[Paragraph]:
    """The character's paragraphs in the party summary."""
    line = in_use(campaign, character)
    skills = (f"{campaign.name_of(one)} {level}" for one, level in _levels(campaign, character))
    injuries = (
        f"{one.location} {left_of(one.damage, stats.hp_at(campaign, character, one.location))}"
        f" ({stats.status(campaign, character, one.location)})"
        for one in stats.injuries(campaign, character)
    )
    return [
        Paragraph(f"{line.way.name} {line.blow}", "In hand"),
        Paragraph(joined(*skills, by=", "), "Skills"),
        Paragraph(joined(*map(campaign.name_of, character.abilities), by=", "), "Abilities"),
        Paragraph(joined(*injuries, by=", "), "Injuries"),
    ]


def _object(campaign: Campaign, thing: Character) -> list[Block]:
    hp = stats.hit_points(campaign, thing).value
    tiles = [Tile("HP", plain(hp)), tile("DR", stats.dr(campaign, thing, "body"))]
    tiles.append(Tile("Size", f"{plain(thing.size)} m"))
    if thing.overrides.get("Move"):
        tiles.append(tile("Move", stats.move(campaign, thing)))
    if thing.cover != "none":
        tiles.append(Tile("Cover", thing.cover))
    return [
        Tiles("Numbers", tiles, True),
        Track("Damage", thing.wounds.general, [Stage("Breaks", hp)]),
        conditions(thing),
    ]


def _attributes(campaign: Campaign, character: Character) -> Tiles:
    tiles = [
        tile(name, score, f"rolls {percent(THREE_D6.chance_at_most(score.value))}")
        for name, score in scores(campaign, character).items()
    ]
    return Tiles("Attributes", tiles, strong=True)


def _numbers(campaign: Campaign, character: Character) -> Tiles:
    training = arms.training(campaign, character)
    shield = arms.shield_of(campaign, character)
    burden = stats.encumbrance(campaign, character)
    initiative = stats.initiative(campaign, character)
    tiles = [
        tile("HP", stats.hit_points(campaign, character), "as strength"),
        tile("Initiative", initiative, initiative.terms[0].label),
        tile("Move", stats.move(campaign, character), "metres a turn"),
        tile("Dodge DEF", ratings.defence_rating(campaign, character, training, "dodge")),
        tile("Blocks, parries", ratings.defences_a_turn(campaign, character, training), "a turn"),
        Tile("Shield PR", str(shield[1].pr), shield[1].name) if shield else Tile("Shield PR", "0", "none up"),
        Tile("Encumbrance", plain(burden.value), gear.load_text(campaign, character)),
    ]
    if points.has_budgets(character):
        exp = points.exp(campaign, character)
        chp = "" if character.finished else f"{plain(points.chp(campaign, character).left)} chp left"
        tiles.append(Tile("Unspent exp", plain(exp.left), joined(f"of {exp.total} in all", chp, by=", ")))
    return Tiles("Numbers", tiles)


def _attack(campaign: Campaign, character: Character, line: AttackLine) -> TableRow:
    weapon = line.way.weapon
    item = line.way.item
    facts = joined(
        "shattered" if item and item.shattered else "",
        "lost" if arms.is_lost(campaign, character, weapon) else "",
        line.way.is_missile and range_words(weapon.max_range, weapon.area),
        weapon.speed > 1 and f"speed {weapon.speed}",
        weapon.load_turns and f"loads in {weapon.load_turns}",
        weapon.two_handed and "two hands",
        weapon.hp and f"HP {weapon.hp}",
        *weapon.traits,
        by=", ",
    )
    damage = joined(line.blow, weapon.damage_type, by=", ")
    cells = [line.way.name, plain(line.attack.value), plain(line.defence.value), damage]
    effects = words_for(EFFECT_HOOKS, campaign).on_hit(weapon.effects, weapon.effects_need_wound)
    return TableRow([*cells, str(line.attack), facts], effects)


def _attacks(campaign: Campaign, character: Character) -> Table:
    fields = [
        Field("Weapon", 5, "name"),
        Field("AT", 1.5, "number"),
        Field("DEF", 1.7, "number"),
        Field("Damage", 5, role="outcome"),
        Field("Style, and how AT adds up", 7.5, role="working"),
        Field("Notes", 7, role="remark"),
    ]
    rows = [_attack(campaign, character, line) for line in attack_lines(campaign, character)]
    return Table("Attacks", fields, rows, "3d6 + AT − the foe's DEF", spare=1, blank=5, topic="attacks")


def _levels(campaign: Campaign, character: Character) -> list[tuple[str, int]]:
    known = [(one, level) for one, level in character.skills.items() if level]
    return sorted(known, key=lambda pair: (-pair[1], sort_key(campaign.name_of(pair[0]))))


def _target(attempt: tasks.Attempt) -> str:
    return plain(attempt.target.value) if attempt.target else "–"


def _skills(campaign: Campaign, character: Character) -> Table:
    fields = [
        Field("Skill", 6, "name"),
        Field("Level", 4.6, "level"),
        Field("Physical", 2.4, "number"),
        Field("Mental", 2.2, "number"),
    ]
    rows = []
    for skill, level in _levels(campaign, character):
        tries = (
            tasks.attempt(campaign, character, Approach(skill=skill), one) for one in ("physical", "mental")
        )
        rows.append(TableRow([campaign.name_of(skill), str(level), *map(_target, tries)]))
    if character.level is not None:
        rows.insert(0, TableRow(["Fighting", str(character.level), "", ""]))
    return Table(
        "Skills",
        fields,
        rows,
        "target of an average task with minimum level 0",
        spare=3,
        blank=14,
        topic="chances",
    )


def _abilities(campaign: Campaign, character: Character) -> Table:
    known = (campaign.find(Ability, one) for one in character.abilities)
    rows = [TableRow([one.name, joined(*one.effects, by=", ")], one.description) for one in known if one]
    fields = [Field("Ability", 1, "name"), Field("Effect", 1, role="outcome")]
    return Table("Special abilities", fields, rows, blank=6)


def _body(campaign: Campaign, character: Character) -> Prose:
    """What a creature's figure does not show. A human has nothing here."""
    body = stats.body_of(campaign, character)
    facts = []
    if body.id != HUMAN.id:
        about = joined(
            f"{plain(character.size)} m",
            "flies" if stats.can_fly(campaign, character) else "",
            "" if body.hands else "has no hands, so only dodges",
            body.most_damage is not None and f"takes at most {body.most_damage} from what has no area",
            by="; ",
        )
        facts.append(Paragraph(about, f"{body.name}:"))
    return Prose("Body", [*facts, *map(Paragraph, reshaping.misfits(campaign, character))])


def _figure(campaign: Campaign, character: Character) -> BodyDiagram:
    hp = stats.hit_points(campaign, character).value
    spots = [
        Spot(
            location.name,
            0 if location.is_general else stats.location_hp(campaign, hp, location),
            stats.dr(campaign, character, location.name).value,
            character.wounds.at(location.name).damage,
            stats.status(campaign, character, location.name),
        )
        for location in stats.body_of(campaign, character).locations
    ]
    return BodyDiagram(
        "Hit locations",
        spots,
        "White boxes full: out of action. Shaded ones too: lost for good.",
        system=campaign.info.system,
        figure=figure_named(stats.body_of(campaign, character).figure),
    )


def _track(campaign: Campaign, character: Character) -> Track:
    hp = stats.hit_points(campaign, character).value
    rate = stats.recovery(campaign, character).value
    stages = [Stage("Unconscious", hp), Stage("Dead", 2 * hp)]
    aside = "one blow of {} stuns · heals {} a day".format
    return Track(
        "General damage", character.wounds.general, stages, aside(ceil(hp / 2), rate), aside(GAP, GAP)
    )


def _spell(campaign: Campaign, caster: Character, spell: Spell) -> TableRow:
    attempt = spells.attempt(campaign, caster, spell)
    harm = joined(spell.damage, spell.damage_type, by=" ") if spell.damage else ""
    effect = joined(
        harm,
        "ignores DR" if spell.ignores_dr else "",
        spell.healing and f"heals {spell.healing}",
        *spell.effects,
        words_for(EFFECT_HOOKS, campaign).listed(spell.more_effects),
        spell.resistance and f"{spell.resistance} resists",
        by=", ",
    )
    cells = [
        spell.name,
        _target(attempt),
        percent(attempt.chance) if attempt.target else "",
        counted(spell.casting_time, "turn"),
        str(time_span(spell.duration, spell.duration_unit)) if spell.duration else "at once",
        f"{plain(spell.range)} m" if spell.range else "touch",
        effect,
    ]
    if attempt.target:
        return TableRow(cells, spell.description, working=terms(attempt.target), chance=float(attempt.chance))
    return TableRow(cells, joined(spell.description, f"({attempt.obstacle})", by=" "), faint=True)


def _spells(campaign: Campaign, character: Character) -> Table:
    fields = [
        Field("Spell", 5, "name"),
        Field("Target", 1.8, "number"),
        Field("Chance", 2.2, "number"),
        Field("Casting", 2.2),
        Field("Lasts", 2.8),
        Field("Range", 2),
        Field("Effect", 7.5, role="outcome"),
    ]
    rows = [_spell(campaign, character, one) for one in spells.studied(campaign, character)]
    rows.sort(key=lambda row: row.faint)
    return Table("Spells", fields, rows, "3d6 at or under the target", blank=10, topic="spells")


def _tasks(campaign: Campaign, character: Character) -> Table:
    """Those that the character can try. A quick foe has no skills to try them with."""
    offered = campaign.offered(Task) if character.level is None else ()
    rows = []
    for task in sorted(offered, key=lambda task: sort_key(task.name)):
        best = tasks.best_attempt(campaign, character, task)
        if best.target:
            skill = campaign.name_of(best.approach.skill) or "untrained"
            cells = [task.name, skill, _target(best), percent(best.chance)]
            effects = words_for(EFFECT_HOOKS, campaign).listed(task.effects) if task.effects else ""
            rows.append(TableRow(cells, effects, faint=not best.approach.skill, chance=float(best.chance)))
    fields = [
        Field("Task", 7, "name"),
        Field("With", 4),
        Field("Target", 2, "number"),
        Field("Chance", 2.3, "number"),
    ]
    return Table(
        "Task chances", fields, rows, "3d6 at or under the target", across=2, blank=12, topic="chances"
    )
