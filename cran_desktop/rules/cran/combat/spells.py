"""Casting a spell: a task of its college, then resistance, then damage, healing or a lasting condition."""

from dataclasses import replace

from cran_desktop.rules.core.dice import THREE_D6, parse_dice
from cran_desktop.rules.core.engine import Action, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import stats, tasks
from cran_desktop.rules.cran.character.ratings import Blow
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import healing, wounds
from cran_desktop.rules.cran.combat.attack import roll_damage
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Spell
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import with_condition
from cran_desktop.rules.model.effects import Condition, time_span
from cran_desktop.rules.model.log import say


def does(spell: Spell) -> list[str]:
    """What it does to numbers, in a few words each. Many spells only do what their description says."""
    told = []
    if spell.damage:
        past_dr = " past DR" if spell.ignores_dr else ""
        told.append(f"{spell.damage} {spell.damage_type or 'damage'}{past_dr}")
    if spell.healing:
        told.append(f"heals {spell.healing}")
    return [*told, *map(str, spell.effects)]


def limits(spell: Spell) -> list[str]:
    facts = [
        f"{spell.casting_time} turns to cast" if spell.casting_time > 1 else "",
        f"{plain(spell.range)} m" if spell.range else "touch",
        f"lasts {time_span(spell.duration, spell.duration_unit)}" if spell.duration else "",
        f"resisted by {ATTRIBUTE_NAMES[spell.resistance].lower()}" if spell.resistance else "",
    ]
    return list(filter(None, facts))


def attempt(campaign: Campaign, caster: Character, spell: Spell, modifier: int = 0) -> tasks.Attempt:
    approach = spell.approach
    prospects = tasks.attempt(campaign, caster, approach, spell.nature, modifier, "spells")
    needs_book = campaign.text("spell_books") == "required" and not spell.improvised
    if prospects.target and needs_book and spell.id not in caster.spell_book:
        return tasks.Attempt(approach, None, "is not in the spell book")
    return prospects


def within_reach(campaign: Campaign, caster: Character) -> list[Spell]:
    """The spells of the colleges that the character has studied, whether or not they can cast them yet."""
    spells = [
        entry
        for entry in campaign.entries.values()
        if isinstance(entry, Spell)
        and (entry.id in caster.spell_book or (entry.offered and caster.skills.get(entry.college)))
    ]
    return sorted(spells, key=lambda spell: (campaign.name_of(spell.college), spell.minimum, spell.name))


def castable(campaign: Campaign, caster: Character) -> list[Spell]:
    return [spell for spell in within_reach(campaign, caster) if attempt(campaign, caster, spell).target]


def target_for(campaign: Campaign, caster: Character, spell: Spell, modifier: int) -> Sum:
    """Raises Refusal if the character cannot cast it."""
    prospects = attempt(campaign, caster, spell, modifier)
    if prospects.target is None:
        raise Refusal(f"{caster.name} cannot cast {spell.name}: it {prospects.obstacle}.")
    return prospects.target


def cast(
    campaign: Campaign,
    caster: Fighter[Character],
    subject: Fighter[Character] | None,
    spell: Spell,
    modifier: int = 0,
) -> Action[Outcome[Character]]:
    """The roll that ends a casting, and what follows. With no subject, a lasting spell is kept on the caster."""
    target = target_for(campaign, caster.sheet, spell, modifier)
    on_another = subject is not None and subject.sheet.id != caster.sheet.id
    affected = subject if subject and on_another else caster
    everyone = (caster, affected) if on_another else (caster,)
    people = [one.sheet for one in everyone]
    name = caster.sheet.name
    on = f" on {affected.sheet.name}" if on_another else ""
    resistance = spell.resistance if on_another and not affected.sheet.is_object else None

    casting = yield from _casting_roll(
        caster.sheet, f"{name} casts {spell.name}{on}", target, margin_counts=resistance is not None
    )
    details = [f"{casting.detail} ({target})"]
    if not casting.succeeded:
        line = say(f"{name} fails to cast {spell.name}{on}.", *people, detail=details[0])
        return Outcome(everyone, (line,), "failure")
    text = f"{name} casts {spell.name}{on}."
    if resistance:
        needed = stats.attribute(campaign, affected.sheet, resistance)
        to_resist = campaign.formula("spell_resistance", attribute=needed.value, margin=casting.margin)
        needed = needed.brought_to("caster's margin", to_resist)
        resisted = yield from tasks.check(
            "resistance", affected.sheet, f"{affected.sheet.name} resists", needed
        )
        details.append(f"{resisted.detail} ({needed})")
        if resisted.succeeded:
            line = say(f"{text} {affected.sheet.name} resists.", *people, detail=" · ".join(details))
            return Outcome(everyone, (line,), "resisted")

    if spell.duration:
        lasting = Condition.lasting(spell.name, spell.effects, spell.duration, spell.duration_unit)
        affected = Fighter(with_condition(affected.sheet, lasting), affected.stance)
        text += f" It lasts {time_span(spell.duration, spell.duration_unit)}."
    if spell.healing:
        amount = yield from roll_damage(caster.sheet, Blow(parse_dice(spell.healing)), title="Healing")
        healed = healing.mended(campaign, affected.sheet, amount.value)
        news, totals = healing.account(campaign, affected.sheet, healed)
        affected = Fighter(healed, affected.stance)
        text += f" It heals {amount.value}.{news}" if totals else " There is nothing that it can heal."
        details += [f"healing {amount.value}", *filter(None, [totals])]
    if spell.damage and subject:
        amount = yield from roll_damage(caster.sheet, Blow(parse_dice(spell.damage)))
        suffering = yield from wounds.strike(
            campaign, affected, "body", amount, spell.damage_type, spell.ignores_dr
        )
        opening = f"{text} It does {suffering.damage or 'no'} damage."
        return replace(suffering.outcome(opening, details, caster), result="success")
    line = say(text, *people, detail=" · ".join(details), tone="good")
    return Outcome((caster, affected) if on_another else (affected,), (line,), "success")


def _casting_roll(
    caster: Character, title: str, target: Sum, margin_counts: bool
) -> Action[tasks.RollResult]:
    if not margin_counts:
        return (yield from tasks.check("casting", caster, title, target))

    def read(total: int) -> str:
        return f"success by {target.value - total}" if total <= target.value else "failure"

    answer = yield Roll(
        "casting", caster.id, title, THREE_D6, tasks.needs(target.value), read, ("failure", "success")
    )
    if isinstance(answer, str):
        return tasks.RollResult(answer == "success", 0, f"casting roll: the GM rules a {answer}")
    return tasks.rolled("casting", answer, target.value)
