"""Casting a spell: a task of its college, then resistance, then its effects."""

from collections.abc import Sequence

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.engine import Action, from_junction
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.cran.character import stats, tasks
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.cran.combat.hurts import hurts_of
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Spell
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.interface import area_text
from cran_desktop.rules.interface.action import Outcome, blast_of
from cran_desktop.rules.interface.apply_effects import apply_effects, to_resist, words_for
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import (
    Condition,
    DamageEffect,
    Effect,
    HealingEffect,
    are_hostile,
    time_span,
)
from cran_desktop.rules.model.impact import OnHit
from cran_desktop.rules.model.log import LogLine, Tone, say


def effect_phrases(spell: Spell) -> list[str]:
    """What a spell does to numbers, in a few words each. Many spells only do what their description says."""
    phrases = []
    if spell.damage:
        past_dr = " past DR" if spell.ignores_dr else ""
        phrases.append(f"{spell.damage} {spell.damage_type or 'damage'}{past_dr}")
    if spell.healing:
        phrases.append(f"heals {spell.healing}")
    return phrases + [str(modifier) for modifier in spell.effects]


def all_effect_phrases(campaign: Campaign, spell: Spell) -> list[str]:
    """The `effect_phrases`, and then the spell's other effects, such as the conditions that it causes."""
    return [*effect_phrases(spell), *map(words_for(EFFECT_HOOKS, campaign).effect, spell.more_effects)]


def limit_phrases(spell: Spell) -> list[str]:
    """A spell's casting time, range, duration and resistance, in a few words each."""
    phrases = []
    if spell.casting_time > 1:
        phrases.append(f"{spell.casting_time} turns to cast")
    if spell.area is None or spell.area.is_circle:
        phrases.append(f"{plain(spell.range)} m" if spell.range else "touch")
    if spell.area:
        phrases.append(str(spell.area))
    if spell.duration:
        phrases.append(f"lasts {time_span(spell.duration, spell.duration_unit)}")
    if spell.resistance:
        phrases.append(f"resisted by {ATTRIBUTE_NAMES[spell.resistance].lower()}")
    return phrases


def attempt(campaign: Campaign, caster: Character, spell: Spell, modifier: int = 0) -> tasks.Attempt:
    """What the caster needs to roll for a spell. Where spell books are required, it must be in theirs."""
    approach = spell.approach
    by_college = tasks.attempt(campaign, caster, approach, spell.nature, modifier, "spells")
    needs_book = campaign.text("spell_books") == "required" and not spell.improvised
    if by_college.target and needs_book and spell.id not in caster.spell_book:
        return tasks.Attempt(approach, None, "is not in the spell book")
    return by_college


def studied(campaign: Campaign, caster: Character) -> list[Spell]:
    """The spells of the colleges that the character has studied, whether or not they can cast them yet."""
    spells = [
        entry
        for entry in campaign.entries.values()
        if isinstance(entry, Spell)
        and (entry.id in caster.spell_book or (entry.offered and caster.skills.get(entry.college)))
    ]
    return sorted(spells, key=lambda spell: (campaign.name_of(spell.college), spell.minimum, spell.name))


def castable(campaign: Campaign, caster: Character) -> list[Spell]:
    """The spells that the character can cast today."""
    return [spell for spell in studied(campaign, caster) if attempt(campaign, caster, spell).target]


def target_for(campaign: Campaign, caster: Character, spell: Spell, modifier: int) -> Sum:
    """The number to roll at or under to cast a spell. Raises Refusal if the character cannot cast it."""
    casting = attempt(campaign, caster, spell, modifier)
    if casting.target is None:
        raise Refusal(f"{caster.name} cannot cast {spell.name}: it {casting.obstacle}.")
    return casting.target


@cached_by_identity
def effects_of(spell: Spell, has_subject: bool) -> list[Effect | Condition]:
    """What a spell does, in the order in which it happens. Cast on nobody, it does no damage."""
    effects: list[Effect | Condition] = []
    only_stays = spell.area and spell.area.stays and not spell.effects
    if spell.duration and not only_stays:
        condition = Condition(name=spell.name, effects=spell.effects, source=spell.id)
        effects.append(condition.timed(spell.duration, spell.duration_unit))
    if spell.healing:
        effects.append(HealingEffect(heals=spell.healing))
    if spell.damage and has_subject:
        effects.append(
            DamageEffect(dice=spell.damage, damage_type=spell.damage_type, ignores_armour=spell.ignores_dr)
        )
    return effects + [one for one in spell.more_effects if has_subject or not are_hostile([one])]


def cast(
    campaign: Campaign,
    caster: Fighter[Character],
    subjects: Sequence[Fighter[Character]],
    spell: Spell,
    modifier: int = 0,
    footprint: Footprint | None = None,
) -> Action[Outcome[Character]]:
    """The roll that ends a casting, and what follows. With no subjects and no area, the spell is on the caster.

    There is one casting roll, and one roll for each effect. Each subject resists alone, and has a line and a result.
    """
    target = target_for(campaign, caster.sheet, spell, modifier)
    affected = [caster if one.sheet.id == caster.sheet.id else one for one in subjects]
    if not (affected or spell.area):
        affected = [caster]
    # A caster who is caught in their own area resists it like anyone.
    others = [one for one in affected if one is not caster or spell.area]
    resisting = [one for one in others if spell.resistance and not one.sheet.is_object]

    on = f" on {', '.join(one.sheet.name for one in others)}" if others and not spell.area else ""
    title = f"{caster.sheet.name} casts {spell.name}{on}"
    casting = yield from tasks.check("casting", caster.sheet, title, target, margin_counts=bool(resisting))

    rolled = casting.with_terms(target)
    reports = {one.sheet.id: Report(one, arithmetic=[] if spell.area else [rolled]) for one in affected}
    verdicts = dict.fromkeys(reports, "success" if casting.succeeded else "failure")
    if casting.succeeded:
        for one in resisting:
            resisted = yield from _resists(campaign, spell, casting.margin, reports[one.sheet.id])
            if resisted:
                verdicts[one.sheet.id] = "resisted"
        taken = [one for one in affected if verdicts[one.sheet.id] == "success"]
        effects = effects_of(spell, bool(subjects))
        hooks = EFFECT_HOOKS.over_an_area if spell.area else EFFECT_HOOKS
        taking_effect = apply_effects(hooks, campaign, caster.sheet, effects, taken, spell.named())
        # The caster's margin bears only on who resists.
        applied = yield from from_junction(("spell", *(one.sheet.id for one in taken)), taking_effect)
        for report in applied:
            reports[report.subject.sheet.id].add(report)

    harms = bool(spell.damage and subjects)
    fighters = {caster.sheet.id: caster}
    lines: list[LogLine] = []
    if spell.area:
        caught = area_text.catches(spell.area, len(affected)) if casting.succeeded else ""
        lines.append(
            say(_casts(caster.sheet, caster.sheet, spell, casting.succeeded), arithmetic=[rolled, caught])
        )
    results = []
    for who, report in reports.items():
        subject = report.subject.sheet
        tone: Tone | None = "good" if verdicts[who] == "success" and not harms else None
        if harms and verdicts[who] != "success":
            report.note_miss(hurts_of(subject), spell.damage, "body", spell.damage_type)
        if harms:
            besides = OnHit(spell.named(), tuple(effects_of(spell.but(damage=""), has_subject=True)))
            report.on_hit = (besides.once_applied() if verdicts[who] == "success" else besides,)
        if not spell.area:
            lines.append(report.line(_casts(caster.sheet, subject, spell, casting.succeeded), tone=tone))
        elif casting.succeeded:
            lines.append(area_text.victim_line(caster.sheet, report, area_text.is_caught(subject), tone=tone))
        results.append(report.result(verdicts[who]))
        fighters[who] = report.subject
    blast = blast_of(footprint, spell) if casting.succeeded else None
    return Outcome(tuple(fighters.values()), tuple(lines), tuple(results), blast=blast)


def _resists(campaign: Campaign, spell: Spell, margin: int, report: Report[Character]) -> Action[bool]:
    """Whether the subject resists, by a roll that is harder by the caster's margin."""
    assert spell.resistance
    subject = report.subject.sheet
    score = stats.attribute(campaign, subject, spell.resistance)
    needed = score.brought_to(
        message("cran.term.casting_margin", "caster's margin"),
        campaign.formula("spell_resistance", attribute=score.value, margin=margin),
    )
    roll = yield from tasks.check("resistance", subject, f"{subject.name} resists", needed)
    report.arithmetic.append(to_resist(roll.with_terms(needed)))
    if roll.succeeded:
        report.sentences.append(message("cran.spell.resisted", "{who} resists.", who=subject.person))
    return roll.succeeded


def _casts(caster: Character, subject: Character, spell: Spell, succeeded: bool) -> Message:
    """The sentence for a casting, on one subject."""
    if subject.id == caster.id and succeeded:
        sentence = message("cran.spell.cast", "{caster} casts {spell}.")
    elif subject.id == caster.id:
        sentence = message("cran.spell.failed", "{caster} fails to cast {spell}.")
    elif succeeded:
        sentence = message(
            "cran.spell.cast_on", "{caster} casts {spell} on {subject}.", subject=subject.person
        )
    else:
        sentence = message(
            "cran.spell.failed_on", "{caster} fails to cast {spell} on {subject}.", subject=subject.person
        )
    return sentence.filled(caster=caster.person, spell=spell.named("a spell"))
