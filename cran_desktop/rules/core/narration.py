"""Sentences told one after another, as a person would tell them.

Those in a row about the same person become one: "Wolf takes 4 damage and dies." They stay apart as data, so that
the players can be told some and not others.
"""

from collections.abc import Sequence

from cran_desktop.rules.core.messages import Message, Person, Span, spans

_BREAKS = (", ", ": ", ". ", " after all")
_IS = " is "
# These would seem to cover what follows: "is no longer asleep and stunned".
_QUALIFIED = (" is no", " is still")
# The beginnings of keys: of what someone is spared, which follows a "but"; of a fall; and of what a fall makes moot.
_SPARED = ("effect.resisted", "effect.no_damage", "cran.spell.resisted", "cran.wound.immune")
_FALLS = ("health.faints", "health.dies", "health.breaks")
_MOOT = ("effect.resisted", "state.is_still", "cran.wound.aim_lost", "flight.grounded")


def narrated(sentences: Sequence[Message]) -> str:
    """The sentences in English."""
    return "".join([span.text for span in narrated_spans(sentences)])


def narrated_spans(sentences: Sequence[Message]) -> list[Span]:
    """The sentences in English, piece by piece."""
    found: list[Span] = []
    named_last = None
    for group in _groups(sentences):
        subject, _ = _parts(group[0])
        if subject and subject == named_last:
            found += [Span(", who"), *_predicates(group)]
            named_last = None
            continue
        if named_last:
            found.append(Span("."))
        found.append(Span(" "))
        named_last = _ends_with(group[-1])
        if subject:
            role = group[0].template[1:].partition("}")[0]
            found += [*spans(subject, role=role), *_predicates(group)]
        else:
            found += spans(group[0])
        if named_last:
            found.pop()  # The full stop waits, in case the next sentence is about them.
    if named_last:
        found.append(Span("."))
    return found[1:]


def _groups(sentences: Sequence[Message]) -> list[list[Message]]:
    """The sentences that are worth telling, with those together that can become one."""
    groups: list[list[Message]] = []
    fallen = []
    for sentence in sentences:
        subject, _ = _parts(sentence)
        if sentence.key.startswith(_MOOT) and subject in fallen:
            continue
        if sentence.key.startswith(_FALLS):
            fallen.append(subject)
        if groups and _goes_on(groups[-1][-1], sentence):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def _parts(sentence: Message) -> tuple[Person | None, str]:
    """The person with whom a sentence begins, if it does, and its template from there to the full stop."""
    name, _, predicate = sentence.template.partition("}")
    subject = sentence.arguments.get(name[1:]) if name.startswith("{") else None
    if isinstance(subject, Person) and predicate.startswith(" ") and predicate.endswith("."):
        return subject, predicate[:-1]
    return None, ""


def _ends_with(sentence: Message) -> Person | None:
    """The person whose name is a simple sentence's last word, if there is one."""
    _, predicate = _parts(sentence)
    last = sentence.arguments.get(predicate.rpartition("{")[2].removesuffix("}"))
    is_simple = predicate.endswith("}") and not any(mark in predicate for mark in _BREAKS)
    return last if is_simple and isinstance(last, Person) else None


def _goes_on(earlier: Message, later: Message) -> bool:
    """Whether two sentences are of the same person, and simple enough to be joined."""
    subject, first = _parts(earlier)
    other, second = _parts(later)
    if subject is None or subject != other or " and " in first + second:
        return False
    return not any(mark in first for mark in _BREAKS)


def _predicates(group: Sequence[Message]) -> list[Span]:
    """All that a group says after its subject: what befalls them, then what they are spared, and a full stop."""
    turn = len(group)
    while turn and group[turn - 1].key.startswith(_SPARED):
        turn -= 1
    if turn in (0, len(group)):
        return [*_listed(group), Span(".")]
    return [*_listed(group[:turn]), Span(", but"), *_listed(group[turn:]), Span(".")]


def _listed(group: Sequence[Message]) -> list[Span]:
    predicates = [_parts(one)[1] for one in group]
    if all(one.startswith(_IS) and not one.startswith(_QUALIFIED) for one in predicates):
        predicates[1:] = [one.removeprefix(" is") for one in predicates[1:]]
    joints = ["", *[","] * (len(group) - 2), " and"]
    found = []
    for sentence, joint, predicate in zip(group, joints, predicates, strict=False):
        found += spans(Message(sentence.key, joint + predicate, sentence.arguments))
    return found
