"""What conditions do to a sheet, and how they run out.

A condition in turns counts down as its owner's turn begins and goes as that turn ends, so that whoever
applied it and whenever, the owner spends that many whole turns under it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cran_desktop.rules.core.explained import Sum, Term
from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.model import condition_sentences
from cran_desktop.rules.model.effects import Condition, Modifier
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.sheet import S, Sheet


def modifiers_of(sheet: Sheet) -> Iterator[tuple[str, Modifier]]:
    """Each modifier that the sheet's conditions bring, with the name of its condition."""
    return ((condition.name, effect) for condition in sheet.conditions for effect in condition.effects)


def terms_for(modifiers: Iterable[tuple[str, Modifier]], stat: str) -> tuple[Term, ...]:
    """The terms that named modifiers add to one stat. Those against one type of damage are left out."""
    return tuple(
        Term(name, modifier.amount)
        for name, modifier in modifiers
        if modifier.stat == stat and not modifier.damage_type
    )


def with_condition(sheet: S, condition: Condition) -> S:
    """The sheet under a condition. One of the same name, in any letter case, is renewed and does not stack."""
    others = without_condition(sheet, condition.name).conditions
    return sheet.but(conditions=(*others, condition))


def condition_named(sheet: Sheet, name: str) -> Condition | None:
    return next((one for one in sheet.conditions if one.is_called(name)), None)


def without_condition(sheet: S, name: str) -> S:
    return sheet.but(conditions=tuple(one for one in sheet.conditions if not one.is_called(name)))


def has_ended(sheet: Sheet, condition: Condition) -> Message:
    """The sentence for a condition that is over."""
    return condition_sentences.ends(sheet.person, condition.named())


def has_begun(sheet: Sheet, condition: Condition) -> Message:
    """The sentence for a condition that begins, with its time if it has one."""
    time = condition.remaining(sheet.id) if condition.turns or condition.minutes else None
    return condition_sentences.begins(sheet.person, condition.named(), time)


def harmful(sheet: Sheet) -> list[Condition]:
    """The conditions that do harm, or heal, as their owner's turn begins."""
    return [condition for condition in sheet.conditions if condition.each_turn]


def is_flying(sheet: Sheet) -> bool:
    return any(one.flying for one in sheet.conditions)


def stops_acting(sheet: Sheet) -> Condition | None:
    """The condition that costs its owner their turns, if one does."""
    return next((one for one in sheet.conditions if one.cannot_act), None)


def stops_defending(sheet: Sheet) -> Condition | None:
    """The condition that leaves its owner with no defence, if one does."""
    return next((one for one in sheet.conditions if one.cannot_defend), None)


def unless_rooted(sheet: Sheet, metres: Sum) -> Sum:
    """How far someone moves, brought to 0 by a condition under which they cannot."""
    rooted = next((one for one in sheet.conditions if one.cannot_move), None)
    return metres.brought_to(rooted.name, 0) if rooted else metres


def ended(sheet: S, over: Sequence[Condition]) -> tuple[S, list[Message]]:
    """The sheet without some of its conditions, and a sentence for each."""
    if not over:
        return sheet, []
    kept = tuple(one for one in sheet.conditions if one not in over)
    return sheet.but(conditions=kept), [has_ended(sheet, one) for one in over]


def count_turn(sheet: S) -> S:
    """The sheet as its turn begins, with one turn less left of each condition."""
    if not any(one.turns for one in sheet.conditions):
        return sheet
    counted = (one.but(turns=one.turns - 1) if one.turns else one for one in sheet.conditions)
    return sheet.but(conditions=tuple(counted))


def expire(sheet: S) -> tuple[S, tuple[LogLine, ...]]:
    """The sheet without the conditions that have run out, and a log line for each."""
    if not sheet.conditions:
        return sheet, ()
    sheet, sentences = ended(sheet, [one for one in sheet.conditions if 0 in (one.turns, one.minutes)])
    return sheet, tuple(map(say, sentences))


def pass_time(sheet: S, minutes: int) -> tuple[S, tuple[LogLine, ...]]:
    """The sheet after some time outside a fight, and a log line for each condition that ran out.

    Any such time outlasts a condition that is counted in turns, and a hold.
    """
    if not sheet.conditions:
        return sheet, ()
    aged = []
    for condition in sheet.conditions:
        if condition.turns is not None or condition.held_by or condition.holding:
            condition = replace(condition, turns=0)
        if condition.minutes is not None:
            condition = replace(condition, minutes=max(0, condition.minutes - minutes))
        aged.append(condition)
    return expire(sheet.but(conditions=tuple(aged)))
