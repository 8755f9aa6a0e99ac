"""What a line of a fight's log did to someone, kept so that the GM can correct it later."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.model.effects import Condition, DamageEffect, Effect, HealingEffect

WHOLE = ""  # The place of the damage that counts against the body as a whole.


@dataclass(frozen=True)
class Hurts:
    """Someone's wounds in any system: the `damage` in each place, and the system's own `marks`, such as "dead"."""

    damage: tuple[tuple[str, int], ...] = ()
    marks: tuple[str, ...] = ()

    def changed_like(self, before: "Hurts", after: "Hurts") -> "Hurts":
        """These wounds, with the same change as that between two others. No damage goes below 0."""
        own = dict(self.damage)
        was = dict(before.damage)
        now = dict(after.damage)
        places = own | was | now
        damage = {at: max(0, own.get(at, 0) + now.get(at, 0) - was.get(at, 0)) for at in places}
        lost = set(before.marks) - set(after.marks)
        gained = set(after.marks) - set(before.marks)
        return Hurts(tuple(damage.items()), tuple(sorted((set(self.marks) - lost) | gained)))


@dataclass(frozen=True, kw_only=True)
class Blow:
    """One hit, miss or healing, with the wounds `before` and `after` it.

    `amount` is what got past armour, and `rolled` what it was before. A miss has the `dice` that it would have done.
    `rolls` are the answers to the rolls that the wound called for, by title. `ended` are the conditions that it ended.
    """

    kind: Literal["hit", "miss", "healing"]
    before: Hurts
    after: Hurts
    amount: int = 0
    rolled: int = 0
    dice: str = ""
    location: str = ""
    damage_type: str = ""
    stuns: bool = False
    rolls: tuple[tuple[str, int | str], ...] = ()
    ended: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Begun:
    """A condition that took hold, or a lasting situation. One that was `renewed` was there already."""

    what: Named
    is_situation: bool = False
    renewed: bool = False

    @property
    def name(self) -> str:
        return self.what.name


@dataclass(frozen=True)
class OnHit:
    """The `effects` that a weapon, a manoeuvre or a spell would have, if a correction made its blow land."""

    cause: Named
    effects: tuple[Effect | Condition, ...]
    needs_wound: bool = False

    def follows_from(self, blows: tuple[Blow, ...]) -> bool:
        return any(one.kind == "hit" and (one.amount or not self.needs_wound) for one in blows)

    def once_applied(self) -> "OnHit":
        """Without its damage and healing, which are then blows of the line and are corrected as those."""
        others = (one for one in self.effects if not isinstance(one, DamageEffect | HealingEffect))
        return replace(self, effects=tuple(others))


@dataclass(frozen=True)
class Impact:
    """What one line did to `who`. Its `cause` is the condition that did it, if one did.

    `turns` is the number of the last round in which their turn had come.
    """

    who: str
    blows: tuple[Blow, ...] = ()
    begun: tuple[Begun, ...] = ()
    cause: str = ""
    turns: int = 0
    on_hit: tuple[OnHit, ...] = ()


@dataclass(frozen=True)
class Revision:
    """What a correction did: the numbers of the lines that it `struck` out, and new `impacts` for lines, by number."""

    struck: tuple[int, ...]
    impacts: tuple[tuple[int, Impact], ...]

    def renumbered(self, numbers: Mapping[int, int]) -> "Revision":
        """The same, for a log in which some lines have new `numbers`, by their old ones."""
        return Revision(
            tuple(numbers.get(one, one) for one in self.struck),
            tuple((numbers.get(one, one), impact) for one, impact in self.impacts),
        )
