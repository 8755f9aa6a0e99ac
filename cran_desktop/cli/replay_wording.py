"""The words in which `cran replay` prints a log.

Scripts read them, so they stay as version 1 gave them, however the window's log is reworded.
"""

from dataclasses import replace

from cran_desktop.rules.core.messages import Argument, Message, rendered
from cran_desktop.rules.model.log import LogLine

_HITS = "{attacker} hits {defender} for {damage}."
_MISSES = "{attacker} misses {defender}."
_ROLL = "{total} + AT {at} − DEF {defence} = {result}{needs}{terms}"
_TEMPLATES = {
    "attack.miss": _MISSES,
    "attack.shot_misses": _MISSES,
    "cran.attack.hit": _HITS,
    "cran.shot.hit": _HITS,
    "cran.attack.harmless": "{attacker} hits {defender}, but does no harm.",
    "cran.shot.harmless": "{attacker} hits {defender}, but does no harm.",
    "cran.attack.shield": "{attacker} strikes {defender}'s shield.",
    "cran.attack.blocked": "{defender} blocks {attacker}'s attack.",
    "cran.attack.parried": "{defender} parries {attacker}'s attack.",
    "cran.attack.dodged": "{defender} dodges {attacker}'s attack.",
    "cran.shot.blocked": "{defender} blocks {attacker}'s shot.",
    "cran.shot.parried": "{defender} parries {attacker}'s shot.",
    "cran.shot.dodged": "{defender} dodges {attacker}'s shot.",
    "cran.means.plain": "{weapon:lower}",
    "cran.means.plain_against": "{weapon:lower} against {declared}",
    "cran.means.manoeuvre": "{manoeuvre}, {weapon:lower}",
    "cran.means.manoeuvre_against": "{manoeuvre}, {weapon:lower} against {declared}",
    "cran.attack.roll": _ROLL,
    "cran.attack.bare_roll": _ROLL,
    "cran.attack.needs": "",
    "cran.attack.needs_with_pr": ", PR {pr}",
    "cran.wound.saves": "{roll}",
    "cran.wound.stays_awake": "{roll}",
    "cran.wound.aim_lost": "The aim is lost.",
    "d100.shot.hit": "{attacker} hits {defender} with {means} for {damage}.",
    "d100.shot.harmless": "{attacker} hits {defender} with {means}, but does no harm.",
    "health.left": "{place} {damage}/{limit}",
    "health.changes": "{place} {damage_before} → {damage}",
}
# These lines count damage and not what is left, so the body as a whole has other names in them.
_WHOLE_BODY: dict[tuple[str, Argument | None], str] = {
    ("health.left", "HP"): "general",
    ("health.changes", "HP"): "general",
    ("health.left", "End"): "in all",
    ("health.changes", "End"): "damage",
}


def text_of(line: LogLine) -> str:
    return " ".join(rendered(_reworded(one)) for one in line.sentences)


def detail_of(line: LogLine) -> str:
    return " · ".join(filter(None, (rendered(_reworded(one)) for one in line.arithmetic)))


def _reworded(text: Argument) -> Argument:
    if not isinstance(text, Message):
        return text
    arguments = {name: _reworded(one) for name, one in text.arguments.items()}
    if whole := _WHOLE_BODY.get((text.key, arguments.get("place"))):
        arguments["place"] = whole
    return replace(text, template=_TEMPLATES.get(text.key, text.template), arguments=arguments)
