"""The second step: where the character grew up, and in which language."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import creation, skills
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Culture
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import Options
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class CultureState:
    """The cultures, and what the chosen one teaches.

    `questions` are its skills whose speciality the player names, and `specialities` the answers, in the same order.
    """

    sheet_id: str
    cultures: tuple[Row, ...]
    chosen: str
    name: str
    about: str
    has_culture: bool
    language: str
    usual_language: str
    questions: Options
    specialities: tuple[str, ...]
    gains: tuple[Row, ...]


class Cultures(SheetPart[Character]):
    """The choice of a culture."""

    def state(self) -> CultureState:
        campaign = self.campaign
        sheet = self.sheet
        culture = campaign.find(Culture, sheet.culture)
        open_skills = dict.fromkeys(grant.skill for grant in creation.open_grants(campaign, sheet))
        return CultureState(
            sheet_id=sheet.id,
            cultures=tuple(map(self._row, campaign.offered(Culture))),
            chosen=sheet.culture,
            name=culture.name if culture else "No culture yet",
            about=culture.description if culture else "Click one on the left to see what it teaches.",
            has_culture=culture is not None,
            language=sheet.language,
            usual_language=culture.language if culture else "",
            questions=tuple((skill, f"{campaign.name_of(skill)}: which?") for skill in open_skills),
            specialities=tuple(sheet.culture_specialities.get(skill, "") for skill in open_skills),
            gains=self._gains(),
        )

    def _row(self, culture: Culture) -> Row:
        name = f"{culture.name} ✓" if culture.id == self.sheet.culture else culture.name
        return Row(culture.id, [name, culture.language, culture.description], tones={2: "muted"})

    def _gains(self) -> tuple[Row, ...]:
        points = skills.culture_points(self.campaign, self.sheet)
        rows = []
        for key, rating in skills.ratings(self.campaign, self.sheet, list(points)).items():
            cells = [skills.title(self.campaign, key), signed(points[key]), plain(rating.value)]
            rows.append(Row(str(key), cells, tips={2: str(rating)}, tones={1: "good"}))
        return tuple(rows)

    def choose(self, culture_id: str) -> None:
        name = message("undo.d100.creation.culture", "choosing a culture")
        self.model.edit(name, lambda one: creation.with_culture(self.campaign, one, culture_id))

    def set_language(self, language: str) -> None:
        name = message("undo.d100.creation.language", "the native language")
        self.model.edit(name, lambda one: creation.with_language(one, language), typing="language")

    def set_speciality(self, skill_id: str, speciality: str) -> None:
        name = message("undo.d100.creation.speciality", "a speciality")
        self.model.edit(
            name, lambda one: creation.with_culture_speciality(one, skill_id, speciality), typing=skill_id
        )
