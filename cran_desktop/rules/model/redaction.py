"""A sheet as its player may have it, and the same sheet with its secrets put back when it returns.

Whatever is withheld leaves an alias in its place: a digest, which only a reader who has the original can match.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

from cran_desktop.rules.core.messages import Argument, Aside, Message, Named, arguments_in
from cran_desktop.rules.core.text import free_name
from cran_desktop.rules.model import format1
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.records import Entry, references
from cran_desktop.rules.model.secrets import (
    Secrets,
    disguises,
    effects_of,
    hidden_ids,
    secrets_from,
    secrets_of,
    without,
    without_hidden_uses,
)
from cran_desktop.rules.model.sheet import HistoryLine, S, Sheet
from cran_desktop.rules.model.sheet_walk import one_offs_of, with_ids, with_one_offs

UNKNOWN_CONDITION = "Unknown effect"
_ALIAS = re.compile("#[0-9a-f]{16}")


def is_alias(text: str) -> bool:
    return _ALIAS.fullmatch(text) is not None


@lru_cache(maxsize=2**15)
def alias(text: str) -> str:
    """What stands for a withheld id or name. An alias is its own alias."""
    return text if is_alias(text) else f"#{blake2b(text.encode(), digest_size=8).hexdigest()}"


def fingerprint(line: HistoryLine) -> str:
    """What a line of history is known by, whether its words are whole, redacted or those of format 1."""
    facts = f"{alias(line.id)} {line.kind} {line.points} {line.unit} {line.date}"
    return blake2b(facts.encode(), digest_size=6).hexdigest()


class Redaction:
    """Takes out of a character's sheets what their player may not know, going by what the sheet has `now`."""

    def __init__(self, campaign: Campaign, now: Sheet) -> None:
        self._campaign = campaign
        self._now = now

    @cached_property
    def _secrets(self) -> Secrets:
        return secrets_from(self._now, self._campaign)

    def of(self, sheet: S) -> S:
        """The sheet, or an earlier version of it, as it may go home. A player's own copy withholds nothing."""
        campaign = self._campaign
        if campaign.info.for_player:
            return sheet
        sheet = without_hidden_uses(sheet, hidden_ids(campaign))
        deleted = set(campaign.missing_entries(sheet)) - set(references(self._now))
        withheld = {one.id for one in self._secrets.entries} | deleted
        withheld -= disguises(self._now, campaign).keys()

        def pointer(entry_id: str) -> str:
            return alias(entry_id) if entry_id in withheld else entry_id

        body: S = with_one_offs(replace(sheet, conditions=(), history=()), self._one_off)
        body = with_ids(body, pointer, self._row_id)
        return replace(
            body,
            id=sheet.id,
            conditions=self._conditions(sheet.conditions),
            history=tuple(map(self._line, sheet.history)),
        )

    def undescribed(self) -> list[Entry]:
        """The sheet's one-offs that go without their descriptions."""
        if self._campaign.info.for_player:
            return []
        return [one for row, one in one_offs_of(self._now) if _is_secret_one_off(self._campaign, row, one)]

    @cached_property
    def _secret_id(self) -> re.Pattern[str]:
        choices = "|".join(re.escape(one.id) for one in self._secrets.entries) or "(?!)"
        return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")

    def _row_id(self, row_id: str) -> str:
        """The id of an item or a line of history may be made from an entry's."""
        return alias(row_id) if self._secret_id.search(row_id) else row_id

    def _one_off(self, row: Any, one_off: Entry) -> Entry:
        if not _is_secret_one_off(self._campaign, row, one_off):
            return one_off
        is_carried = any(one.name == one_off.name for _, one in one_offs_of(self._now))
        name = one_off.name if is_carried else alias(one_off.name)
        return replace(one_off, id=alias(one_off.id), name=name, description="", secret=True)

    def _conditions(self, conditions: Sequence[Condition]) -> tuple[Condition, ...]:
        taken = {one.name for one in conditions}
        told = []
        for condition in conditions:
            if self._secrets.hides(condition.named()) and not is_alias(condition.source):
                name = free_name(UNKNOWN_CONDITION, taken)
                taken.add(name)
                condition = replace(condition, name=name, source=alias(condition.name))
            told.append(condition)
        return tuple(told)

    def _line(self, line: HistoryLine) -> HistoryLine:
        """A line that is redacted in any way has an alias for its id."""
        if line.message is None:
            told = self._format1_line(line)
        elif any(isinstance(one, Named) and self._secrets.hides(one) for one in arguments_in(line.message)):
            message = self._without_names(line.message)
            told = line.but(message=message, text=str(message))
        else:
            told = line
        return told.but(id=alias(line.id)) if told != line or self._row_id(line.id) != line.id else line

    def _without_names(self, text: Argument) -> Any:
        match text:
            case Named() if self._secrets.hides(text):
                return Named(alias(text.id), text.stand_in, True, text.stand_in)
            case Message():
                return text.filled(**{key: self._without_names(one) for key, one in text.arguments.items()})
            case Aside():
                return replace(text, remark=self._without_names(text.remark))
            case tuple():
                return tuple(map(self._without_names, text))
        return text

    def _format1_line(self, line: HistoryLine) -> HistoryLine:
        secret = {one.name: one.named().stand_in for one in self._secrets.entries if one.name in line.text}
        if not secret:
            return line
        known = {
            one.name: one.name for one in self._campaign.entries.values() if one.id not in self._secrets.ids
        }
        return line.but(text=format1.retold(line.text, secret | known, with_numbers=True))


class Restoration:
    """Puts back into a character's sheets whatever the campaign, or one of the `known` sheets, has unredacted.

    Of two known sheets that both have something, the first counts.
    """

    def __init__(self, campaign: Campaign, known: Sequence[Sheet]) -> None:
        self._campaign = campaign
        self._known = known[::-1]
        self._conditions = {
            alias(one.name): one
            for sheet in self._known
            for one in sheet.conditions
            if not is_alias(one.source)
        }
        # What is whole comes last, and so counts before what is redacted.
        one_offs = [held for sheet in self._known for held in one_offs_of(sheet)]
        one_offs.sort(key=lambda held: not is_alias(held[1].id))
        self._one_offs = {alias(row.id): (row, one_off) for row, one_off in one_offs}
        lines = [line for sheet in self._known for line in sheet.history]
        lines.sort(key=lambda line: not is_alias(line.id))
        self._lines = {fingerprint(line): line for line in lines}

    def of(self, sheet: S) -> S:
        """The sheet with all that can be put back."""
        body: S = with_ids(replace(sheet, conditions=(), history=()), self._original, self._original)
        body = with_one_offs(body, self._one_off)
        return replace(
            body,
            id=sheet.id,
            conditions=tuple(map(self._condition, sheet.conditions)),
            history=tuple(self._lines.get(fingerprint(line), line) for line in sheet.history),
        )

    @cached_property
    def _originals(self) -> dict[str, str]:
        """The ids and names that are known here, by their aliases."""
        found = set(self._campaign.entries)

        def noted(one: str) -> str:
            found.add(one)
            return one

        for sheet in self._known:
            with_ids(replace(sheet, history=()), noted, noted)
            found.update(one_off.name for _, one_off in one_offs_of(sheet))
        return {alias(one): one for one in found if not is_alias(one)}

    def _original(self, one: str) -> str:
        return self._originals.get(one, one) if is_alias(one) else one

    def _condition(self, condition: Condition) -> Condition:
        original = self._conditions.get(condition.source)
        return replace(condition, name=original.name, source=original.source) if original else condition

    def _one_off(self, row: Any, one_off: Entry) -> Entry:
        """The one-off with its secret effects and description. What a player wrote in its place goes under it."""
        if alias(row.id) not in self._one_offs:
            return one_off
        its_row, original = self._one_offs[alias(row.id)]
        if not self._campaign.info.for_player:
            one_off = _with_withheld_effects(one_off, original)
        was_withheld = not self._campaign.info.for_player and _is_secret_one_off(
            self._campaign, its_row, original
        )
        if not (was_withheld or is_alias(one_off.id)):
            return one_off
        known = original.description.splitlines()
        added = [line for line in one_off.description.splitlines() if line not in known]
        description = "\n".join(filter(None, [original.description, *added]))
        name = self._original(one_off.name)
        return replace(one_off, id=original.id, name=name, secret=original.secret, description=description)


def redacted(sheet: S, campaign: Campaign) -> S:
    """The sheet as its player may have it."""
    return Redaction(campaign, sheet).of(sheet)


def _with_withheld_effects(one_off: Entry, original: Entry) -> Entry:
    """The one-off with the original's effects, if all that it lacks of them is some that name an entry."""
    effects = effects_of(original)
    lost = set(references(effects)) - set(references(effects_of(one_off)))
    if lost and type(one_off) is type(original) and without(effects, lost) == effects_of(one_off):
        return one_off.but(effects=effects)
    return one_off


def _is_secret_one_off(campaign: Campaign, row: Any, one_off: Entry) -> bool:
    made_from = set(references(row)) - set(references(one_off))
    return secrets_of(campaign).hides_one_off(one_off, made_from)
