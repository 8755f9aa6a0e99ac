"""Putting a combatant under a condition or in a lasting situation, and ending one. Nothing here is rolled."""

from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import Condition, TimeUnit
from cran_desktop.rules.model.sheet import S, Sheet


def now_under(sheet: Sheet, name: Named) -> Message:
    """The sentence for a condition or a situation that begins."""
    return message("ruling.under", "{who} is now under “{name}”.", who=sheet.person, name=name)


def no_longer_under(sheet: Sheet, name: Named) -> Message:
    """The sentence for a situation that ends, or a condition that the GM ends."""
    return message("ruling.not_under", "{who} is no longer under “{name}”.", who=sheet.person, name=name)


def give(report: Report[S], condition: Condition) -> None:
    """Puts the subject under that very condition, and says so."""
    sheet = conditions.with_condition(report.subject.sheet, condition)
    report.subject = Fighter(sheet, report.subject.stance)
    if condition.turns or condition.minutes:
        sentence = message(
            "effect.under_for",
            "{who} is now under “{name}” for {time}.",
            public="{who} is now under “{name}”.",
            who=sheet.person,
            name=condition.named(),
            time=condition.remaining(sheet.id),
        )
    else:
        sentence = now_under(sheet, condition.named())
    report.sentences.append(sentence)
    report.marks.add("affected")


def begin(
    campaign: Campaign, report: Report[S], entry_id: str, duration: int = 0, unit: TimeUnit = "turns"
) -> None:
    """Begins the campaign's condition or situation of that id, and all that it brings, each once."""
    waiting = [entry_id]
    seen = set()
    while waiting:
        entry = campaign.entries.get(waiting.pop(0))
        if entry is None or entry.id in seen:
            continue
        seen.add(entry.id)
        if isinstance(entry, ConditionType):
            has_own_time = duration and entry.id == entry_id
            give(report, entry.condition.timed(duration, unit) if has_own_time else entry.condition)
            for other in entry.ends:
                end(campaign, report, other)
            waiting += entry.brings
        elif entry.id not in report.subject.stance.situations:
            fighter = report.subject
            report.subject = fighter.with_stance(situations=(*fighter.stance.situations, entry.id))
            report.sentences.append(now_under(fighter.sheet, entry.named("a situation")))
            report.marks.add("affected")


def end(campaign: Campaign, report: Report[S], entry_id: str) -> None:
    """Ends the campaign's condition or situation of that id. A made-up condition of the same name ends too."""
    fighter = report.subject
    name = campaign.name_of(entry_id)
    if entry_id in fighter.stance.situations:
        others = tuple(one for one in fighter.stance.situations if one != entry_id)
        report.subject = fighter.with_stance(situations=others)
        report.sentences.append(no_longer_under(fighter.sheet, campaign.named(entry_id, "a situation")))
    remove(report, [one for one in fighter.sheet.conditions if one.source == entry_id or one.is_called(name)])


def remove(report: Report[S], over: list[Condition]) -> None:
    """Takes those conditions off the subject, and says so."""
    if over:
        sheet, sentences = conditions.ended(report.subject.sheet, over)
        report.subject = Fighter(sheet, report.subject.stance)
        report.sentences += sentences


def end_on_harm(report: Report[S]) -> None:
    """Ends the conditions that harm ends, if the report tells of any damage."""
    if report.damage and report.subject.sheet.conditions:
        remove(report, [one for one in report.subject.sheet.conditions if one.ends_on_harm])
