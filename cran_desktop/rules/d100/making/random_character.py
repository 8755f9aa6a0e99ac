"""A random d100 character, built around one career from whatever lists the campaign has."""

from collections import Counter
from dataclasses import replace
from random import Random

from cran_desktop.rules.d100.character import careers, skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Armour, Career, Characteristic, Culture, Skill, Weapon
from cran_desktop.rules.d100.making import templates
from cran_desktop.rules.d100.making.templates import D100Template, Service, Share
from cran_desktop.rules.gear import kits
from cran_desktop.rules.interface.making_hooks import open_to_all
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.templates import KitItem

_KINSHIP = (
    6  # How much likelier a culture or an earlier career is for each thing that it shares with the concept.
)
_HANDFUL = 5  # Points are dealt this many at a time.
_HIGHEST_DIE = 10
_WEAPON_MONEY = 0.4
_GEAR_MONEY = 0.7
_ARMED_CIVILIANS = 0.25  # The share who carry a weapon that only their upbringing taught them.


def concepts(campaign: Campaign) -> list[Career]:
    return list(open_to_all(campaign, Career).values())


def random_template(campaign: Campaign, concept: Career, random: Random) -> D100Template:
    """Someone who has served two or three terms in a career, after one or none in a related one."""
    cultures = list(open_to_all(campaign, Culture).values())
    shared = [sum(grant.skill in concept.skills for grant in one.grants) for one in cultures]
    culture = random.choices(cultures, [1 + _KINSHIP * count for count in shared])[0] if cultures else None
    past = [*_earlier_career(campaign, concept, random), concept, concept]
    if len(past) < 3 or random.random() < 1 / 3:
        past.append(concept)
    terms = {one.id: _term(campaign, one, culture, random) for one in past}
    template = D100Template(
        id="",
        name=concept.name,
        culture=culture.id if culture else "",
        terms=tuple(terms[one.id] for one in past),
    )
    character = templates.with_past(campaign, Character(id="", name=concept.name), template)
    return replace(
        template, points=_points(campaign, character, random), kit=_kit(campaign, character, random)
    )


def _earlier_career(campaign: Campaign, concept: Career, random: Random) -> list[Career]:
    others = [one for one in concepts(campaign) if one.id != concept.id]
    if not others or random.random() < 1 / 5:
        return []
    own = {skill.category for key in concept.skills[:3] if (skill := campaign.find(Skill, key))}

    def kinship(career: Career) -> int:
        first = campaign.find(Skill, career.skills[0]) if career.skills else None
        is_same_field = first is not None and first.category in own
        return 2 * len(set(career.skills) & set(concept.skills)) + is_same_field

    return random.choices(others, [1 + _KINSHIP**2 * kinship(one) for one in others])


def _term(campaign: Campaign, career: Career, culture: Culture | None, random: Random) -> Service:
    """A term whose specialities are among those that the campaign's cultures and templates name."""
    known: list[tuple[str, str]] = []
    for one in open_to_all(campaign, Culture).values():
        known += [
            (one.language_skill, one.language),
            *((grant.skill, grant.speciality) for grant in one.grants),
        ]
    for template in open_to_all(campaign, D100Template).values():
        for term in template.terms:
            known += templates.specialities_of(campaign, term).items()
    native = (culture.language_skill, culture.language) if culture else None
    named = []
    for skill in careers.choices(campaign, career.id):
        names = sorted({name for key, name in known if key == skill.id and name and (key, name) != native})
        named.append(random.choice(names) if names else "")
    return Service(career=career.id, specialities=", ".join(named))


def _points(campaign: Campaign, character: Character, random: Random) -> tuple[Share, ...]:
    """All the points, mostly in the aptitudes of what the careers taught."""
    needs: dict[Characteristic, float] = dict.fromkeys(stats.characteristic_names(campaign), 5)
    needs["Endurance"] += 25
    for (key, _), taught in skills.career_points(campaign, character).items():
        skill = campaign.find(Skill, key)
        if skill and skill.aptitude in needs:
            needs[skill.aptitude] += taught
    worth = {key: need * random.uniform(0.6, 1.4) for key, need in needs.items()}
    room = campaign.number("highest") - campaign.number("base") - _HIGHEST_DIE
    spread = Counter[Characteristic]()
    while (left := campaign.number("points") - spread.total()) > 0:
        able = [key for key in worth if spread[key] < room]
        if not able:
            break
        best = max(able, key=lambda key: worth[key] / (_HANDFUL + spread[key]))
        spread[best] += min(_HANDFUL, left, room - spread[best])
    return tuple(Share(characteristic=key, points=points) for key, points in spread.most_common())


def _kit(campaign: Campaign, character: Character, random: Random) -> tuple[KitItem, ...]:
    """A weapon if the character is trained in one, the tools of their trade, and light armour."""
    things = kits.on_sale(campaign)
    money = campaign.number("starting_money")
    from_careers = Counter[str]()
    for (skill, _), taught in skills.career_points(campaign, character).items():
        from_careers[skill] += taught
    trained = {skill for skill, _ in skills.trained(campaign, character)}
    # What costs nothing, such as a brick, is picked up and not owned.
    weapons = [
        one
        for one in things.values()
        if isinstance(one, Weapon)
        and one.skill in trained
        and 0 < one.price <= money * _WEAPON_MONEY
        and not (one.area or one.used_up)
        and (not one.ammunition or one.ammunition in things)
    ]
    if any(from_careers[one.skill] for one in weapons) or random.random() > _ARMED_CIVILIANS:
        weapons = [one for one in weapons if from_careers[one.skill]]
    kit = []
    is_fighter = False
    if weapons:
        weapon = random.choices(weapons, [1 + from_careers[one.skill] ** 2 for one in weapons])[0]
        kit = kits.with_ammunition(campaign, weapon, weapon.ammunition)
        is_fighter = bool(from_careers[weapon.skill])
    if kits.price_of(campaign, kit) > money:
        kit = []

    served = {term.career for term in character.terms}
    ready = open_to_all(campaign, D100Template).values()
    alike = [one for one in ready if any(term.career in served for term in one.terms)]
    trades = [campaign.name_of(one) for one in (*served, *from_careers)]
    spare = (money - kits.price_of(campaign, kit)) * _GEAR_MONEY
    gear = kits.odds_and_ends(campaign, trades, alike, spare, random)

    left = money - kits.price_of(campaign, [*kit, *gear])
    armour = sorted(
        (one for one in things.values() if isinstance(one, Armour) and one.price <= left / 2),
        key=lambda one: one.price,
    )
    if armour:
        kit.append(KitItem(entry=(random.choice(armour[:3]) if is_fighter else armour[0]).id))
    return (*kit, *gear)
