"""Purchases, sales and gifts in a merge. Each is one change: its line of history, its things and its money.

The ordinary merge sees the file's sheet with its deals left out, and the accepted ones are then made on the result.
Things are counted by what they are and not by row, since rows are split and stacked without a word in the history.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cran_desktop.exchange.files.documents import validated
from cran_desktop.exchange.interface.sheet_parts import ABSENT, UNKNOWN, Parts, SheetPart
from cran_desktop.exchange.interface.wording import Wording
from cran_desktop.exchange.merge.changes import Answer, SheetChange
from cran_desktop.exchange.merge.stock import Rows, rows_by_thing, total, with_deals
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Named, arguments_in
from cran_desktop.rules.gear import ledger
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import HistoryLine

MONEY = SheetPart("money")
_MONEY_NAME = Named(alias(MONEY.field), "Money")
OVERSPENT = "More than there is to spend"
# Why a GM should look twice at a part that goes from one value to another.
Flag = Callable[[SheetPart, Any, Any], str]


@dataclass(frozen=True, kw_only=True)
class Deal:
    """The `count` of a thing and the `money` that came or went, with the `lines` of history that it writes.

    One that `takes_back` an earlier deal removes that line. One without lines is what the history leaves unexplained,
    such as arrows that were shot.
    """

    part: SheetPart
    subject: Named
    text: str
    thing: str = ""
    count: int = 0
    money: float = 0
    lines: Parts = field(default_factory=dict)
    takes_back: bool = False
    stamp: str = ""

    def looks(self, sign: int = 1) -> tuple[str, int, float]:
        """What two deals share if they may be one event written down twice."""
        return self.subject.name.casefold(), sign * self.count, sign * self.money


def _written(part: SheetPart, data: Any, takes_back: bool) -> Deal:
    line = validated(HistoryLine, data)
    names = (one for one in arguments_in(line.message or "") if isinstance(one, Named))
    sign = -1 if takes_back else 1
    return Deal(
        part=part,
        subject=next(names, _MONEY_NAME) if line.thing else _MONEY_NAME,
        text=f"Taken back: {line.text}" if takes_back else line.text,
        thing=line.thing,
        count=sign * line.count,
        money=sign * line.money,
        lines={part: ABSENT if takes_back else data},
        takes_back=takes_back,
        stamp=ledger.stamp_of(line),
    )


def _written_since(base: Parts, side: Parts, other: Parts) -> Iterator[Deal]:
    """The deals that one side alone has made or taken back."""
    for part, data in (base | side).items():
        if part.field == "history" and isinstance(data, dict) and data["kind"] == "gear":
            if part not in base and part not in other:
                yield _written(part, data, takes_back=False)
            elif part not in side and part in other:
                yield _written(part, data, takes_back=True)


def _as_one(deals: Sequence[Deal]) -> Deal:
    return replace(
        deals[0],
        text="; ".join(one.text for one in deals),
        count=sum(one.count for one in deals),
        money=round(sum(one.money for one in deals), 2),
        lines={part: line for one in deals for part, line in one.lines.items()},
    )


class Deals:
    """The deals of the file's sheet since the ancestor. `rest` is that sheet's parts without them."""

    def __init__(self, wording: Wording, base: Parts, here: Parts, there: Parts) -> None:
        self._wording = wording
        self._here = here
        self._rows = [rows_by_thing(side) for side in (base, here, there)]
        base_rows, here_rows, there_rows = self._rows
        self._disputed = {part for part, value in base.items() if value is UNKNOWN}
        theirs = self._whole(list(_written_since(base, there, here)))
        self._things = list(dict.fromkeys(one.thing for one in theirs if one.thing))
        self._theirs = [*theirs, *self._unexplained(theirs, there_rows, self._things)]

        ours = list(_written_since(base, here, there))
        self._ours = [*ours, *self._unexplained(ours, here_rows, list(base_rows | here_rows))]
        our_money = round(here[MONEY] - sum(one.money for one in ours), 2)
        self.rest = self._without_deals(base, there)
        if base[MONEY] is not UNKNOWN:
            gain = round(our_money - base[MONEY], 2)
            text = f"Money: {plain(base[MONEY])} → {plain(our_money)}"
            self._ours += [Deal(part=MONEY, subject=_MONEY_NAME, text=text, money=gain)] if gain else []
        elif self.rest[MONEY] == our_money:
            self.rest[MONEY] = here[MONEY]  # The deals explain all that differs.
        self._listed = self._without_swaps()

    def _whole(self, deals: Sequence[Deal]) -> list[Deal]:
        """The deals, with those in a thing that came and went again as one, since no sheet has it to keep."""
        passing = defaultdict[str, list[Deal]](list)
        lasting = []
        for deal in deals:
            if deal.thing and not any(deal.thing in rows for rows in self._rows):
                passing[deal.thing].append(deal)
            else:
                lasting.append(deal)
        return [*lasting, *map(_as_one, passing.values())]

    def _unexplained(
        self, deals: Sequence[Deal], side: Mapping[str, Rows], things: Sequence[str]
    ) -> Iterator[Deal]:
        explained = Counter[str]()
        for deal in deals:
            explained[deal.thing] += deal.count
        for thing in things:
            before = self._rows[0].get(thing, {})
            after = side.get(thing, {})
            count = total(after) - total(before) - explained[thing]
            known = {part: row for rows in self._rows for part, row in rows.get(thing, {}).items()}
            if count and known and self._disputed.isdisjoint(known):
                subject = self._wording.subject(*next(iter(known.items())))
                text = f"{subject.name}: {abs(count):,} {'more' if count > 0 else 'fewer'}"
                yield Deal(
                    part=SheetPart("deal", thing), subject=subject, text=text, thing=thing, count=count
                )

    def _without_deals(self, base: Parts, there: Parts) -> Parts:
        """The file's parts as they would be without its deals. Other changes to a row, such as its place, stay."""
        rest = dict(there)
        rest[MONEY] = round(there[MONEY] - sum(one.money for one in self._theirs), 2)
        for deal in self._theirs:
            rest |= {part: base.get(part, ABSENT) for part in deal.lines}
        for thing in self._things:
            before, ours, after = (rows.get(thing, {}) for rows in self._rows)
            for part in before | ours | after:
                if part in before and part in after:
                    rest[part] = after[part] | {"quantity": before[part]["quantity"]}
                else:
                    rest[part] = (
                        self._here.get(part, ABSENT) if part in self._disputed else before.get(part, ABSENT)
                    )
        return rest

    def _without_swaps(self) -> list[Deal]:
        """The deals to ask about. After "It happened once", one is taken back and its like arrives: neither is."""
        listed = list(self._theirs)
        for taken_back in [one for one in listed if one.takes_back]:
            likes = (one for one in listed if not one.takes_back and one.looks() == taken_back.looks(-1))
            if like := next(likes, None):
                listed.remove(taken_back)
                listed.remove(like)
        return listed

    def changes(self, flag: Flag | None) -> list[SheetChange]:
        """A change for each deal. `flag` is given for a file from a player."""
        unmatched = [one for one in self._ours if not one.takes_back]
        twins = {}
        for deal in self._listed:
            twin = next((one for one in unmatched if one.looks() == deal.looks()), None)
            if twin and not deal.takes_back:
                unmatched.remove(twin)
                twins[deal.part] = twin
        once = [one for one in self._theirs if one.part not in twins]
        return [self._change(deal, twins.get(deal.part), once, flag) for deal in self._listed]

    def _change(self, deal: Deal, twin: Deal | None, once: Sequence[Deal], flag: Flag | None) -> SheetChange:
        before, ours, after = (rows.get(deal.thing, {}) for rows in self._rows)
        new_rows = {part: row for part, row in after.items() if part not in before and deal.count > 0}
        numbers = [self._wording.shown(part, row, ABSENT) for part, row in new_rows.items() if row["own"]]
        text = f"{deal.text} ({numbers[0]})" if numbers else deal.text
        options: dict[Answer, str] = {"ours": "the sheet stays as it is", "theirs": text}
        if twin:
            options = {"ours": f"only “{twin.text}”, from here", "theirs": "the file's is added to it"}
        left = total(ours) + sum(one.count for one in once if one.thing == deal.thing)
        is_lacking = not twin and deal.count < 0 and left < 0
        if is_lacking:
            options["theirs"] = f"{text}, though the sheet here no longer has that many"
        return SheetChange(
            part=deal.part,
            heading=self._wording.heading(MONEY),
            subject=deal.subject,
            text=text,
            flag=self._flag(deal, new_rows, once, flag) if flag else "",
            conflict=bool(twin) or is_lacking,
            repeat=bool(twin),
            values={"ours": ABSENT, "theirs": ABSENT},
            options=options,
            is_deal=True,
            takes_back=deal.takes_back,
            stamp=deal.stamp,
        )

    def _flag(self, deal: Deal, new_rows: Rows, once: Sequence[Deal], flag: Flag) -> str:
        flags = [flag(part, ABSENT, row) for part, row in new_rows.items()]
        flags += [flag(part, self._here.get(part, ABSENT), line) for part, line in deal.lines.items()]
        if not deal.lines and deal.count > 0:
            flags.append("Not in the history")
        if deal.money < 0 and round(self._here[MONEY] + sum(one.money for one in once), 2) < 0:
            flags.append(OVERSPENT)
        return next(filter(None, flags), "")

    def made(self, parts: Parts, answers: Mapping[SheetPart, Answer]) -> Parts:
        """The merged parts, with the deals that are not answered with "ours"."""
        accepted = [one for one in self._theirs if answers.get(one.part) != "ours"]
        parts = parts | {MONEY: round(parts[MONEY] + sum(one.money for one in accepted), 2)}
        for deal in accepted:
            parts |= deal.lines
        for thing in dict.fromkeys(one.thing for one in accepted if one.thing):
            count = sum(one.count for one in accepted if one.thing == thing)
            before, ours, after = (rows.get(thing, {}) for rows in self._rows)
            # A row that the two sides never agreed on counts as it is here.
            before = before | {part: row for part, row in ours.items() if part in self._disputed}
            merged = {part: parts[part] for part in ours | after if parts.get(part, ABSENT) is not ABSENT}
            parts |= dict.fromkeys(merged, ABSENT) | with_deals(merged, before, after, total(ours) + count)
        return parts
