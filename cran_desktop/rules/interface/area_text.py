"""What the log says of an area, in any system.

Its first line names no victim, and each victim has a line alone. So a hidden one is left out with no trace.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cran_desktop.rules.core.messages import Message, Text, message
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.log import LogLine, Tone
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet


def attacks(attacker: Sheet, weapon: Entry, is_thrown: bool) -> Message:
    """The sentence that opens an area weapon's attack."""
    if is_thrown:
        sentence = message("area.throws", "{attacker} throws the {weapon:lower}.")
    else:
        sentence = message("area.unleashes", "{attacker} unleashes the {weapon:lower}.")
    return sentence.filled(attacker=attacker.person, weapon=weapon.named("weapon"))


def catches(area: Area, count: int) -> Message:
    """The arithmetic that says how many are caught. Players never read it."""
    if not count:
        return message("area.catches_nobody", "{area} catches nobody", area=area.extent)
    return message("area.catches", "{area} catches {count}", area=area.extent, count=count)


def is_caught(victim: Sheet) -> Message:
    return message("area.caught", "{who} is caught in it.", who=victim.person)


def is_missed(victim: Sheet) -> Message:
    return message("area.missed", "{who} is untouched.", who=victim.person)


def is_hit(victim: Sheet, damage: int) -> Message:
    if not damage:
        return message("area.harmless", "{who} is hit, but unharmed.", who=victim.person)
    return message(
        "area.hit",
        "{who} is hit for {damage}.",
        public="{who} is hit.",
        who=victim.person,
        damage=victim.amount(damage),
    )


def victim_line(
    attacker: Sheet, report: Report[Any], opening: Message, *arithmetic: Text, tone: Tone | None = None
) -> LogLine:
    """One victim's line, which is as secret as the attacker."""
    return replace(report.line(opening, *arithmetic, tone=tone), also_about=(attacker.person,))


def named(victims: Sequence[Sheet]) -> str:
    """Those who are caught, for a prompt."""
    return ", ".join(one.name for one in victims) or "nobody"
