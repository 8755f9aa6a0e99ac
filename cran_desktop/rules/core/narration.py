"""Sentences told one after another, as a person would tell them.

Those in a row about the same person become one: "Wolf takes 4 damage and dies." They stay apart as data, so that
the players can be told some and not others.
"""

from collections.abc import Sequence

from cran_desktop.rules.core.messages import Message, Person, Span, spans

_BREAKS = (", ", ": ", ". ")
_IS = " is "
_QUALIFIED = (
    " is no",
    " is still",
)  # These would seem to cover what follows: "is no longer asleep and stunned".


def narrated(sentences: Sequence[Message]) -> str:
    """The sentences in English."""
    return "".join([span.text for span in narrated_spans(sentences)])


def narrated_spans(sentences: Sequence[Message]) -> list[Span]:
    """The sentences in English, piece by piece."""
    groups: list[list[Message]] = []
    for sentence in sentences:
        if groups and _goes_on(groups[-1][-1], sentence):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    found = [span for group in groups for span in (Span(" "), *_as_one(group))]
    return found[1:]


def _parts(sentence: Message) -> tuple[Person | None, str]:
    """The person with whom a sentence begins, if it does, and its template from there to the full stop."""
    name, _, predicate = sentence.template.partition("}")
    subject = sentence.arguments.get(name[1:]) if name.startswith("{") else None
    if isinstance(subject, Person) and predicate.startswith(" ") and predicate.endswith("."):
        return subject, predicate[:-1]
    return None, ""


def _goes_on(earlier: Message, later: Message) -> bool:
    """Whether two sentences are of the same person, and simple enough to be joined."""
    subject, first = _parts(earlier)
    other, second = _parts(later)
    if subject is None or subject != other or " and " in first + second:
        return False
    return not any(mark in first for mark in _BREAKS)


def _as_one(group: Sequence[Message]) -> list[Span]:
    if len(group) == 1:
        return spans(group[0])
    predicates = [_parts(one)[1] for one in group]
    if all(one.startswith(_IS) and not one.startswith(_QUALIFIED) for one in predicates):
        predicates[1:] = [one.removeprefix(" is") for one in predicates[1:]]
    joints = [group[0].template.partition(" ")[0], *[","] * (len(group) - 2), " and"]
    found = []
    for sentence, joint, predicate in zip(group, joints, predicates, strict=True):
        found += spans(Message(sentence.key, joint + predicate, sentence.arguments))
    return [*found, Span(".")]
