"""The log's sentences for a condition or a situation that begins or ends.

A name that can describe someone is used so: "Bram is poisoned." Any other is a thing: "Stout heart takes hold of Bram."
"""

import re
from dataclasses import replace

from cran_desktop.rules.core.messages import Message, Named, Person, message

# One word like "Blessed" (but not "Speed" or "Sled"), "Fearless" or "Invisible", or a phrase like "On fire".
_DESCRIBING = re.compile(r"[a-z-]{2,}([a-df-z]ed|less|ible)|(on|in|under|off|out of) [a-z ]+")
_NOT_DESCRIBING = {"hatred", "bloodshed", "deathbed", "riverbed", "crucible"}
_OTHER_DESCRIBING = {
    *("afraid", "asleep", "berserk", "blind", "bound", "brave", "calm", "deaf", "dizzy", "drunk", "frozen"),
    *("held", "hidden", "hungry", "ill", "prone", "shaken", "sick", "slow", "stuck", "unaware", "weak"),
    *("bleeding", "burning", "choking", "drowning", "flying", "freezing", "kneeling", "starving", "swimming"),
    *("wet", "holding on"),
}
# The word that puts someone in one of the ready situations.
_PREPOSITIONS = {
    **dict.fromkeys(("darkness", "dim light", "light cover", "heavy cover"), "in"),
    **dict.fromkeys(("bad footing", "higher ground"), "on"),
}
_SECRET = "under some effect"


def as_state(name: Named) -> Named | None:
    """The name as it would follow "Bram is", or None if it cannot."""
    words = name.name.strip().lower()
    if words in _PREPOSITIONS:
        return replace(name, name=f"{_PREPOSITIONS[words]} {words}", stand_in=_SECRET)
    if words in _OTHER_DESCRIBING or (_DESCRIBING.fullmatch(words) and words not in _NOT_DESCRIBING):
        return replace(name, name=words, stand_in=_SECRET)
    return None


def begins(who: Person, name: Named, time: Message | None = None) -> Message:
    """The sentence for a condition or a situation that begins, perhaps for a `time`."""
    state = as_state(name)
    if state and time:
        sentence = message(
            "state.is_for", "{who} is {name} for {time}.", public="{who} is {name}.", time=time
        )
    elif state:
        sentence = message("state.is", "{who} is {name}.")
    elif time:
        sentence = message(
            "state.takes_hold_for",
            "{name} takes hold of {who} for {time}.",
            public="{name} takes hold of {who}.",
            time=time,
        )
    else:
        sentence = message("state.takes_hold", "{name} takes hold of {who}.")
    return sentence.filled(who=who, name=state or replace(name, stand_in="Something"))


def resisted(who: Person, name: Named) -> Message:
    """The sentence for a condition or a situation that does not take hold."""
    state = as_state(name)
    if state is None or name.secret:
        return message("effect.resisted_named", "{who} resists {name}.", who=who, name=name)
    if state.name == "burning":
        return message("effect.resisted_fire", "{who} does not catch fire.", who=who)
    if state.name == "prone":
        return message("effect.resisted_fall", "{who} is not knocked down.", who=who)
    return message("effect.resisted_state", "{who} is not {name}.", who=who, name=state)


def ends(who: Person, name: Named) -> Message:
    """The sentence for a condition or a situation that is over."""
    if state := as_state(name):
        return message("state.is_no_longer", "{who} is no longer {name}.", who=who, name=state)
    condition = replace(name, stand_in="A condition")
    return message("condition.ends", "{condition} ends for {who}.", condition=condition, who=who)


def goes_on(who: Person, name: Named) -> Message:
    """The sentence for a condition or a situation that is as it was."""
    if state := as_state(name):
        return message("state.is_still", "{who} is still {name}.", who=who, name=state)
    return message("state.goes_on", "{who} is not yet rid of {name}.", who=who, name=name)


def shaken_off(who: Person, name: Named) -> Message:
    """The sentence for a condition that its bearer has got rid of."""
    if as_state(name):
        return ends(who, name)
    return message("condition.shaken_off", "{who} shakes off {name}.", who=who, name=name)


def harms(who: Person, name: Named) -> Message:
    """The sentence that opens a turn's lasting harm."""
    if state := as_state(name):
        return message("state.is", "{who} is {name}.", who=who, name=state)
    return message("condition.harms", "{who} suffers from {condition}.", who=who, condition=name)


def heals(who: Person, name: Named) -> Message:
    """The sentence that opens a turn's lasting healing."""
    return message("condition.works", "{who} feels the effect of {condition}.", who=who, condition=name)


def costs_turn(who: Person, name: Named) -> Message:
    """The sentence for a turn that is lost to a condition."""
    if state := as_state(name):
        return message("state.costs_turn", "{who} is {name} and loses the turn.", who=who, name=state)
    return message("turn.cannot_act", "{who} loses the turn to {condition}.", who=who, condition=name)
