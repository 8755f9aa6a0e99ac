"""Putting a combatant under a condition or in a lasting situation, and ending one. Nothing here is rolled."""

from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import condition_sentences, conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import Condition, TimeUnit
from cran_desktop.rules.model.impact import Begun
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S


def give(report: Report[S], condition: Condition) -> None:
    """Puts the subject under that very condition, and says so."""
    give_unsaid(report, condition)
    report.sentences.append(conditions.has_begun(report.subject.sheet, condition))
    report.marks.add("affected")


def give_unsaid(report: Report[S], condition: Condition) -> None:
    """Puts the subject under that very condition, and leaves the sentence to the caller."""
    before = report.subject
    report.subject = Fighter(conditions.with_condition(before.sheet, condition), before.stance)
    renewed = conditions.condition_named(before.sheet, condition.name) is not None
    report.begun += (Begun(condition.named(), renewed=renewed),)


def begin(
    campaign: Campaign, report: Report[S], entry_id: str, duration: int = 0, unit: TimeUnit = "turns"
) -> None:
    """Begins the campaign's condition or situation of that id, and all that it brings."""
    entry = campaign.entries.get(entry_id)
    if entry and entry.id in report.subject.stance.situations:
        who = report.subject.sheet.person
        report.sentences.append(condition_sentences.goes_on(who, entry.named()))
        report.begun += (Begun(entry.named(), is_situation=True, renewed=True),)
    elif entry:
        _begin_alone(report, entry, duration, unit)
        _follow_from(campaign, report, entry)


def put_under(campaign: Campaign, fighter: Fighter[S], condition: Condition) -> Report[S]:
    """The fighter under a condition that the GM gives. The report tells only of what that brings or ends."""
    report = Report(fighter)
    give_unsaid(report, condition)
    if entry := campaign.entries.get(condition.source):
        _follow_from(campaign, report, entry)
    return report


def _begin_alone(report: Report[S], entry: Entry, duration: int = 0, unit: TimeUnit = "turns") -> None:
    fighter = report.subject
    if isinstance(entry, ConditionType):
        give(report, entry.condition.timed(duration, unit) if duration else entry.condition)
    elif entry.id not in fighter.stance.situations:
        report.subject = fighter.with_stance(situations=(*fighter.stance.situations, entry.id))
        report.sentences.append(condition_sentences.begins(fighter.sheet.person, entry.named()))
        report.begun += (Begun(entry.named(), is_situation=True),)
        report.marks.add("affected")


def _follow_from(campaign: Campaign, report: Report[S], first: Entry) -> None:
    """Ends what a condition ends and begins what it brings, and so on from those, each once."""
    begun = [first]
    seen = {first.id}
    for entry in begun:
        if not isinstance(entry, ConditionType):
            continue
        for other in entry.ends:
            if other != entry.id:
                end(campaign, report, other)
        for other in entry.brings:
            if other in campaign.entries and other not in seen:
                seen.add(other)
                begun.append(campaign.entries[other])
                _begin_alone(report, begun[-1])


def end(campaign: Campaign, report: Report[S], entry_id: str) -> None:
    """Ends the campaign's condition or situation of that id. A made-up condition of the same name ends too."""
    fighter = report.subject
    name = campaign.name_of(entry_id)
    if entry_id in fighter.stance.situations:
        others = tuple(one for one in fighter.stance.situations if one != entry_id)
        report.subject = fighter.with_stance(situations=others)
        report.sentences.append(condition_sentences.ends(fighter.sheet.person, campaign.named(entry_id)))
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
