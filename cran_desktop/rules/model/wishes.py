"""What a player hopes that their character will learn."""

from dataclasses import dataclass
from typing import Annotated

from cran_desktop.rules.model.fields import Checked, FieldSpec

MAX_WISHES = 100
MAX_WISHED_LEVEL = 1000


@dataclass(frozen=True, kw_only=True)
class Wish(Checked):
    """A level or a rating to reach in one skill. It changes no number."""

    skill: Annotated[str, FieldSpec("Skill", required=True, refers=("style", "college", "skill"))]
    speciality: Annotated[str, FieldSpec("Speciality")] = ""
    level: Annotated[int, FieldSpec("Level", low=1, high=MAX_WISHED_LEVEL)]

    @property
    def key(self) -> tuple[str, str]:
        return self.skill, self.speciality


def with_wish(wishes: tuple[Wish, ...], wish: Wish) -> tuple[Wish, ...]:
    """The list with this in place of any wish for the same skill."""
    return (*without_wish(wishes, wish), wish)


def without_wish(wishes: tuple[Wish, ...], wish: Wish) -> tuple[Wish, ...]:
    return tuple(one for one in wishes if one.key != wish.key)
