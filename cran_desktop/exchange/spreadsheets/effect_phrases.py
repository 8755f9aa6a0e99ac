"""Effects and resistance rolls as phrases, such as "causes Poisoned for 3 turns (resisted by Health −2)"."""

import re
from typing import Any

from cran_desktop.exchange.spreadsheets.grids import quoted
from cran_desktop.exchange.spreadsheets.names import Names, choose
from cran_desktop.exchange.spreadsheets.phrases import (
    AMOUNT,
    COMMON_PHRASES,
    Phrase,
    guarded,
    match_phrase,
    read_amount,
)
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.effect_words import DROPS, LESS_ARMOUR, PAST_ARMOUR, EffectWords
from cran_desktop.rules.model.effects import (
    STATE_KINDS,
    ChangeEffect,
    ConditionEffect,
    DamageEffect,
    DropEffect,
    Effect,
    EndConditionEffect,
    HealingEffect,
    Modifier,
    ResistanceRoll,
    TurnEffect,
)

_EXAMPLES = (
    "“1d4 fire damage”, “heals 2d4”, “causes Poisoned for 3 turns (resisted by Health)” or “ends Burning”"
)
_DICE = r"(?P<dice>[0-9d]+(?: ?[-+−] ?[0-9d]+)*)"
_TIME = r"(?: for (?P<duration>[0-9][0-9,]{0,8}) (?P<unit>turn|round|minute|hour|day)s?)?"
_RESISTED = r"(?: \(resisted by (?P<roll>.+)\))?"
_FORMS = (
    rf"{_DICE}(?: (?P<type>[^,]+?|\".+\"))?? damage(?: (?P<armour>past|less) armou?r)?",
    rf"heals? {_DICE.replace('dice', 'heals')}",
    rf"causes? (?P<causes>[^,]+?|\".+\"){_TIME}",
    r"(?:ends?|cures?) (?P<ends>[^,]+?|\".+\")",
    rf"(?P<drops>{DROPS})",
    rf"{_DICE}(?: (?P<type>[^\W\d]+))?",
    rf"(?P<change>immun.+?|.*?[-+−–] ?[0-9].*?|.+ 0.*?){_TIME}",
)
_ARMOUR = {PAST_ARMOUR.split()[0]: True, LESS_ARMOUR.split()[0]: False}
_READS_AS_MORE = re.compile(r" for [0-9]|\(", re.IGNORECASE)


def _words(names: Names) -> EffectWords:
    def name_of(entry_id: str) -> str:
        name = names.name_of(entry_id)
        return f'"{name}"' if _READS_AS_MORE.search(name) and not name.startswith('"') else name

    return EffectWords(name_of, words_for(names.system.effects, names.campaign).stats, guarded)


def _read_roll(text: str, names: Names) -> ResistanceRoll:
    stats = _words(names).stats
    example = f"“{next(iter(stats.values()), '')} −2”"
    found = match_phrase(text, example, rf"(?P<stat>.+?)(?: ?(?P<amount>(?=[-+−–]){AMOUNT}))?")
    return ResistanceRoll(stat=choose(found["stat"], stats), modifier=read_amount(found["amount"] or "0"))


def _read_effect(text: str, names: Names) -> Effect:
    matched = match_phrase(text, _EXAMPLES, *(form + _RESISTED for form in _FORMS))
    found = {key: value for key, value in matched.groupdict().items() if value}
    more: dict[str, Any] = {"resistance": _read_roll(found["roll"], names) if "roll" in found else None}
    if "duration" in found:
        more["duration"] = int(found["duration"].replace(",", ""))
        more["unit"] = found["unit"].lower().replace("round", "turn") + "s"
    if "dice" in found:
        damage_type = found.get("type", "").strip('"')
        ignores = _ARMOUR.get(found.get("armour", "").lower())
        return DamageEffect(dice=found["dice"], damage_type=damage_type, ignores_armour=ignores, **more)
    if "heals" in found:
        return HealingEffect(heals=found["heals"], **more)
    if "causes" in found:
        return ConditionEffect(causes=names.id_of(found["causes"], STATE_KINDS), **more)
    if "ends" in found:
        return EndConditionEffect(ends=names.id_of(found["ends"], STATE_KINDS), **more)
    if "drops" in found:
        return DropEffect(drops="weapon", **more)
    return ChangeEffect(changes=COMMON_PHRASES[Modifier].read(found["change"], names), **more)


def _read_turn_effect(text: str, names: Names) -> Effect:
    effect = _read_effect(text, names)
    if not isinstance(effect, TurnEffect):
        raise Refusal(f"{quoted(text)} cannot happen each turn: only damage and healing can.")
    return effect


def _write_effect(effect: Effect, names: Names) -> str:
    return _words(names).effect(effect)


EFFECT_PHRASES: dict[Any, Phrase] = {
    Effect: Phrase(_write_effect, _read_effect),
    TurnEffect: Phrase(_write_effect, _read_turn_effect),
    ResistanceRoll: Phrase(lambda roll, names: _words(names).roll(roll), _read_roll),
}
