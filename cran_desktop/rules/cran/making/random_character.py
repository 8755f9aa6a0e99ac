"""A random CRAN character, built around one style, college or skill from whatever lists the campaign has."""

from collections import Counter
from dataclasses import replace
from random import Random

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.cran.character import arms, creation, legality, points, stats
from cran_desktop.rules.cran.character.purchase import Basket, with_levels
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import (
    ATTRIBUTES,
    SKILL_KINDS,
    Ability,
    College,
    Learnable,
    Skill,
    Style,
    Task,
)
from cran_desktop.rules.cran.equipment import Armour, Shield, Weapon
from cran_desktop.rules.cran.making.templates import AVERAGE, CranTemplate, template_of
from cran_desktop.rules.gear import kits
from cran_desktop.rules.interface.making_hooks import open_to_all
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.templates import KitItem

_SIDELINES = 3  # Skills besides the concept and a style.
_KINSHIP = 8  # How much likelier a skill is for each template that has it beside the concept.
# Shares of the exp, the chp, the money and the carrying capacity.
_CONCEPT_EXP = 0.5
_STYLE_EXP = 0.25
_ABILITY_CHP = 0.25
_WEAPON_MONEY = 0.45
_GEAR_MONEY = 0.35
_FIGHTERS_LOAD = 0.45
_OTHERS_LOAD = 0.25


def concepts(campaign: Campaign) -> list[Learnable]:
    """The styles, then the colleges, then the other skills."""
    return sorted(open_to_all(campaign, Learnable).values(), key=lambda one: SKILL_KINDS.index(one.kind))


def random_template(campaign: Campaign, concept: Learnable, random: Random) -> CranTemplate:
    """Someone whose best skill is the concept, with attributes and arms to match.

    The campaign's templates say which skills and gear go together.
    """
    templates = open_to_all(campaign, CranTemplate).values()
    alike = [one for one in templates if any(row.skill == concept.id for row in one.skills)]
    kin = Counter(row.skill for one in alike for row in one.skills)
    style = concept if isinstance(concept, Style) else _second_style(campaign, kin, random)
    weapon = _weapon(campaign, style, style is concept, random) if style else None
    needs = _needs(campaign, concept, weapon)

    character = Character(id="", name=concept.name)
    character = _with_skills(campaign, character, concept, style, kin, random)
    character = _with_abilities(campaign, character, concept, needs, random)
    character = _with_attributes(campaign, character, needs, weapon, random)
    kit = _kit(campaign, character, concept, style, weapon, alike, random)
    return replace(template_of(campaign, character), name=concept.name, kit=kit)


def _weapons(campaign: Campaign, style: Style) -> list[Weapon]:
    """Those of the style that a new character can afford."""
    things = kits.on_sale(campaign)
    training = arms.Training(style.name, 1, style)
    most = campaign.number("starting_money") * _WEAPON_MONEY
    ways = arms.style_weapons(campaign, style)
    found = [way.weapon for way in ways if training.covers(way) and not way.weapon.is_used_up]
    return [
        one
        for one in found
        if one.id in things and one.price <= most and (not one.ammunition or one.ammunition in things)
    ]


def _second_style(campaign: Campaign, kin: Counter[str], random: Random) -> Style | None:
    """A style for someone who is no fighter, and so has only average strength."""
    styles = [
        one
        for one in open_to_all(campaign, Style).values()
        if one.unarmed or any(weapon.min_st < AVERAGE for weapon in _weapons(campaign, one)[:1])
    ]
    return random.choices(styles, [1 + _KINSHIP * kin[one.id] for one in styles])[0] if styles else None


def _weapon(campaign: Campaign, style: Style, is_fighter: bool, random: Random) -> Weapon | None:
    """Mostly one that the style lists early, and that hits hard."""
    strongest = AVERAGE + 3 if is_fighter else AVERAGE
    found = [one for one in _weapons(campaign, style) if one.min_st <= strongest]
    weights = [
        max(1, parse_dice(one.damage).totals[-1]) ** 2 / place**2 for place, one in enumerate(found, 1)
    ]
    return random.choices(found, weights)[0] if found else None


def _needs(campaign: Campaign, concept: Learnable, weapon: Weapon | None) -> dict[str, float]:
    """How much each attribute is worth to the character, where 1 is what it is worth to anyone."""
    needs: dict[str, float] = {**dict.fromkeys(ATTRIBUTES, 1), "HT": 1.5, "AG": 2}
    if isinstance(concept, College):
        return needs | {"IQ": 14, "WIL": 3}
    if isinstance(concept, Style):
        is_shot = weapon is not None and not weapon.is_melee
        return needs | ({"AG": 12, "ST": 4, "PER": 3} if is_shot else {"ST": 8, "AG": 8, "HT": 2.5})
    tasks = open_to_all(campaign, Task).values()
    natures = [one.nature for one in tasks if any(way.skill == concept.id for way in one.approaches)]
    physical = natures.count("physical") / len(natures) if natures else 0.5
    return needs | {"AG": 2 + 10 * physical, "IQ": 2 + 10 * (1 - physical), "PER": 2, "CHA": 1.5}


def _with_skills(
    campaign: Campaign,
    character: Character,
    concept: Learnable,
    style: Style | None,
    kin: Counter[str],
    random: Random,
) -> Character:
    basket = Basket(campaign, character)
    budget = basket.left
    shares = {concept.id: _CONCEPT_EXP}
    if style:
        shares.setdefault(style.id, _STYLE_EXP)
    for skill, share in shares.items():
        while not basket.why_not_higher(skill) and (
            not basket.level(skill) or basket.cost_of(skill) + basket.next_price(skill) <= share * budget
        ):
            basket = basket.stepped(skill, 1)

    others = [one for one in open_to_all(campaign, Skill) if one != concept.id]
    others.sort(key=lambda one: random.expovariate(1 + _KINSHIP * kin[one]))
    sidelines = others[:_SIDELINES]
    while able := [
        one
        for one in [*sidelines, *shares]
        if not basket.why_not_higher(one) and basket.level(one) + 1 < basket.level(concept.id)
    ]:
        basket = basket.stepped(min(able, key=lambda one: basket.level(one) + 2 * random.random()), 1)
    while not basket.why_not_higher(concept.id):
        basket = basket.stepped(concept.id, 1)
    return with_levels(character, basket.levels)


def _with_abilities(
    campaign: Campaign, character: Character, concept: Learnable, needs: dict[str, float], random: Random
) -> Character:
    """One disadvantage that does not spoil the concept, and one advantage that is of use to it."""
    fighting = {"AT", "DEF", "damage", "defences"}
    own = {"style": fighting, "college": {"spells"}}.get(concept.kind, {"tasks"})
    vital = own | {key for key, need in needs.items() if need >= 4}
    idle = (fighting | {"spells", "tasks"}) - own
    most = campaign.number("starting_chp") * _ABILITY_CHP
    modest = [one for one in open_to_all(campaign, Ability).values() if abs(one.cost) <= most]

    flaws = [one for one in modest if one.cost < 0 and not _stats(one) & (vital | idle)]
    taken = random.sample(flaws, min(1, len(flaws)))
    clashing = idle.union(*map(_stats, taken))
    gifts = [one for one in modest if one.cost > 0 and not _stats(one) & clashing]
    if gifts:
        taken += random.choices(gifts, [4 if _stats(one) & vital else 1 for one in gifts])
    return replace(character, abilities=tuple(one.id for one in reversed(taken)))


def _stats(ability: Ability) -> set[str]:
    return {effect.stat for effect in ability.effects}


def _with_attributes(
    campaign: Campaign, character: Character, needs: dict[str, float], weapon: Weapon | None, random: Random
) -> Character:
    """Buys the strength for the weapon, and then again and again the point that is best value to the character."""
    worth = {key: need * random.uniform(0.6, 1.4) for key, need in needs.items()}
    while True:
        left = points.chp(campaign, character).left
        prices = {}
        for key in worth:
            score = character.attributes.score(key)
            table = points.cost_table(campaign, key)
            if score + 1 in table and score + 1 in legality.HUMAN_SCORES:
                prices[key] = table[score + 1] - table.get(score, 0)
        able = [key for key, price in prices.items() if price <= left]
        if not able:
            return character
        best = max(able, key=lambda key: worth[key] / max(1, prices[key]))
        if weapon and "ST" in able and stats.score(campaign, character, "ST") < weapon.min_st:
            best = "ST"
        character = creation.with_score(character, best, character.attributes.score(best) + 1)


def _kit(
    campaign: Campaign,
    character: Character,
    concept: Learnable,
    style: Style | None,
    weapon: Weapon | None,
    alike: list[CranTemplate],
    random: Random,
) -> tuple[KitItem, ...]:
    """The weapon and some gear, and then whatever protection there is money and strength for."""
    things = kits.on_sale(campaign)
    money = campaign.number("starting_money")
    arms_kit = kits.with_ammunition(campaign, weapon, weapon.ammunition) if weapon else []
    if kits.price_of(campaign, arms_kit) > money:
        arms_kit = []
    trades = map(campaign.name_of, character.skills)
    spare = min(money * _GEAR_MONEY, money - kits.price_of(campaign, arms_kit))
    gear = kits.odds_and_ends(campaign, trades, alike, spare, random)

    in_melee = style is concept and (weapon is None or weapon.is_melee)
    capacity = stats.capacity(campaign, character)
    most = capacity * (_FIGHTERS_LOAD if in_melee else _OTHERS_LOAD)
    while gear and _weight(campaign, [*arms_kit, *gear]) > most:
        gear.pop()
    armour = [one for one in things.values() if isinstance(one, Armour)]
    shields = [one for one in things.values() if isinstance(one, Shield)]
    has_free_hand = style is not None and style.shield and weapon is not None and not weapon.two_handed
    wanted: list[list[tuple[Shield | Armour, int]]] = [
        [(one, one.pr) for one in shields if has_free_hand and style is concept],
        [(one, one.dr * len(one.covers)) for one in armour if "body" in one.covers],
        [(one, one.dr) for one in armour if "head" in one.covers and "body" not in one.covers and in_melee],
    ]
    for choices in wanted:
        bought = [*arms_kit, *gear]
        left = money - kits.price_of(campaign, bought)
        room = most - _weight(campaign, bought)
        # A shield must leave room for armour.
        able = [
            (one, worth)
            for one, worth in choices
            if one.price <= left and one.weight <= (room / 3 if isinstance(one, Shield) else room)
        ]
        if able:
            chosen, _ = max(able, key=lambda pair: pair[1] * random.uniform(0.7, 1.3))
            arms_kit.append(KitItem(entry=chosen.id))
    return (*arms_kit, *gear)


def _weight(campaign: Campaign, kit: list[KitItem]) -> float:
    things = kits.on_sale(campaign)
    return sum(things[row.entry].weight * row.quantity for row in kit)
