"""The GM's last word on a sheet. For a party member it needs a reason, which the history and the log keep."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import (
    FLOOR_KEY,
)
from cran_desktop.rules.core.messages import Message, change, message
from cran_desktop.rules.d100.character import ratings
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import ArmourPoints
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.report import gm_changes
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import Checked, CoverAboard, FieldSpec, Size, described_fields
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.sheet import Stamp


@dataclass(frozen=True, kw_only=True)
class PersonNumbers(Checked):
    """The form for those numbers of a person that the GM sets directly."""

    attack: Annotated[int | None, FieldSpec("Attack rating", "For every weapon. Empty uses the skills.")] = (
        None
    )
    defence: Annotated[int | None, FieldSpec("Defence rating", "Resists melee. Empty uses the skills.")] = (
        None
    )
    armour: Annotated[int, FieldSpec("Natural armour", "Adds to what is worn.", 0, 100_000)] = 0
    armour_lost: Annotated[int, FieldSpec("Natural armour lost", low=0, high=10**9)] = 0
    speed: Annotated[int | None, FieldSpec("Top speed", "Empty works it out.", 0, 100_000, unit="km/h")] = (
        None
    )
    size: Size = 1.8
    years_since: Annotated[int, FieldSpec("Years since the last term", low=0)] = 0


@dataclass(frozen=True, kw_only=True)
class ObjectNumbers(Checked):
    """The form for the numbers of an object or a vehicle."""

    structure: Annotated[int, FieldSpec("Structure", low=1, high=1_000_000)] = 40
    armour: ArmourPoints = 0
    armour_lost: Annotated[int, FieldSpec("Armour worn away", low=0, high=10**9)] = 0
    speed: Annotated[int | None, FieldSpec("Top speed", low=0, high=100_000, unit="km/h")] = None
    size: Size = 2
    cover: CoverAboard = "none"


Numbers = PersonNumbers | ObjectNumbers


def needs_reason(character: Character) -> bool:
    """Whether a GM edit of this sheet must give a reason."""
    return character.role == "party"


def numbers_of(character: Character) -> Numbers:
    """The form that suits a sheet, filled in with its present numbers."""
    form = ObjectNumbers if character.is_object else PersonNumbers
    return form(**{one.name: getattr(character, one.name) for one in described_fields(form)})


def set_numbers(character: Character, numbers: Numbers, reason: str, stamp: Stamp) -> Outcome[Character]:
    """Gives a sheet the numbers of a form."""
    changes = []
    for field in described_fields(type(numbers)):
        before = getattr(character, field.name)
        after = getattr(numbers, field.name)
        if before != after:
            changes.append(change(field.spec.label, _shown(before), _shown(after)))
    return _recorded(replace(character, **asdict(numbers)), changes, reason, stamp)


def set_rating(
    campaign: Campaign, character: Character, ability: Ability, value: int, reason: str, stamp: Stamp
) -> Outcome[Character]:
    """Sets a skill or characteristic to a value.

    It is kept as a difference, so that the rating still follows age, aptitude and experience.
    """
    rating = ratings.rating(campaign, character, ability)
    name = ratings.named(campaign, ability)
    if isinstance(ability, tuple):
        practice = character.practice_of(*ability)
        edited = character.with_practice(replace(practice, edit=practice.edit + value - rating.value))
    elif value < 1:
        raise Refusal(f"{name.name} cannot be less than 1.")
    else:
        # Without the floor of 1, which would swallow part of the change.
        difference = value - sum(term.value for term in rating.terms if term.key != FLOOR_KEY)
        if character.scores is not None and not needs_reason(character):
            given = rating.terms[0].value
            edited = replace(character, scores={**character.scores, ability: given + difference})
        else:
            earlier = character.edits.get(ability, 0)
            edited = replace(character, edits={**character.edits, ability: earlier + difference})
    if value == rating.value:
        return Outcome((Fighter(character),))
    return _recorded(edited, [change(name, rating.value, value)], reason, stamp)


def overrule(
    campaign: Campaign,
    character: Character,
    scores: Mapping[Ability, int],
    numbers: Numbers | None,
    reason: str,
    stamp: Stamp,
) -> Outcome[Character]:
    """Sets a form's numbers and several ratings, as one edit.

    Ratings come last, so that a change of age made with them does not move them again.
    """
    lines: tuple[LogLine, ...] = ()
    if numbers:
        outcome = set_numbers(character, numbers, reason, stamp)
        character = outcome.fighters[0].sheet
        lines = outcome.lines
    for ability, value in scores.items():
        outcome = set_rating(campaign, character, ability, value, reason, stamp)
        character = outcome.fighters[0].sheet
        lines += outcome.lines
    return Outcome((Fighter(character),), lines)


def _shown(number: float | str | None) -> Message | float | str:
    return message("d100.edit.not_set", "not set") if number is None else number


def _recorded(edited: Character, changes: list[Message], reason: str, stamp: Stamp) -> Outcome[Character]:
    """The outcome of an edit, with its log line and its line of history.

    A foe that is only being prepared leaves no trace.
    """
    reason = reason.strip()
    if not changes or edited.role == "foe":
        return Outcome((Fighter(edited),))
    if needs_reason(edited) and not reason:
        raise Refusal("Give a reason: it goes into the character's history.")
    line = say(gm_changes(edited, changes), arithmetic=[reason], tone="gm")
    if reason:
        what = message("d100.history.edit", "{changes}: {reason}", changes=tuple(changes), reason=reason)
    else:
        what = message("history.changes", "{changes}", changes=tuple(changes))
    return Outcome((Fighter(edited.with_history(stamp, "edit", what)),), (line,))
