"""Every skill, the trained first, with the chosen one explained."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.d100.abilities import NONE_YET, Rated
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class SkillsState:
    """The Skills page."""

    sheet_id: str
    rows: tuple[Row, ...]
    trained_only: bool
    empty_text: str
    can_edit: bool


@dataclass(frozen=True)
class SkillState:
    """What is shown of the chosen skill. `why_not` holds back both Roll and Edit."""

    title: str = "No skill is chosen"
    terms: str = ""
    about: str = ""
    has_specialities: bool = False
    why_not: str = "Choose a skill first."


def _row(one: Rated) -> Row:
    first, *others = one.rating.terms
    lines = [
        f"{first.label} {plain(first.value)}",
        *(f"{term.label} {signed(term.value)}" for term in others),
    ]
    terms = "\n".join(lines)
    used = "used" if one.used else ""
    return Row(
        one.key,
        (one.label, one.category, one.aptitude, used, plain(one.rating.value)),
        tips={
            0: f"{one.name}\n{one.description}".strip(),
            2: terms,
            3: "Rolled since its last award." if one.used else "",
            4: terms,
        },
        tones={1: "muted", 2: "muted", 3: "accent"},
        strong=one.trained,
        words=(one.label, one.category, one.aptitude, used, one.name, one.description),
    )


class Skills(SheetPart[Character]):
    """The list of skills. A skill is known by the key of its row."""

    def __init__(self, model: SheetModel[Character]) -> None:
        super().__init__(model)
        self.trained_only = False
        self._listed: dict[str, Rated] = {}

    def state(self) -> SkillsState:
        self._listed = {one.key: one for one in abilities.skill_list(self.campaign, self.sheet)}
        rows = tuple(_row(one) for one in self._listed.values() if one.trained or not self.trained_only)
        empty = (
            "None is trained yet. Untick “Trained only” to see them all." if self.trained_only else NONE_YET
        )
        return SkillsState(self.sheet.id, rows, self.trained_only, empty, self.model.is_gm)

    def rated(self, key: str) -> Rated:
        """The skill of a row in the latest state."""
        return self._listed[key]

    def detail(self, key: str) -> SkillState:
        one = self._listed.get(key)
        if one is None:
            return SkillState()
        hours = self.sheet.practice_of(*one.skill).hours
        carried = ", ".join(
            f"{count} h of {experience.ACTIVITIES[activity]}" for activity, count in hours.items()
        )
        return SkillState(
            title=f"{one.name} {plain(one.rating.value)}",
            terms=str(one.rating),
            about=f"Carries {carried}. {one.description}" if carried else one.description,
            has_specialities=self.entry(key).specialised,
            why_not="Add a speciality first." if one.wants_speciality else "",
        )

    def entry(self, key: str) -> Skill:
        """The campaign's skill that a row is of."""
        skill_id, _ = self.rated(key).skill
        return self.campaign.get(Skill, skill_id)

    def add_speciality(self, skill_id: str, speciality: str) -> str:
        """Adds a speciality, and returns the key of its row. It is untrained, so all skills are listed again."""
        self.trained_only = False
        name = message("undo.d100.sheet.speciality", "adding a speciality")
        self.model.edit(name, lambda one: skills.with_speciality(self.campaign, one, skill_id, speciality))
        return abilities.key_of(
            (skill_id, skills.known_spelling(self.campaign, self.sheet, skill_id, speciality))
        )
