"""The third step: career terms, each with its gains and its price shown before it is taken."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.d100.character import careers
from cran_desktop.rules.d100.character.sheet import CareerTerm, Character
from cran_desktop.rules.d100.entries import Career
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.characters.states import Options
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class CareersState:
    """The careers, in the order of the alphabet, and the heading of the life so far."""

    sheet_id: str
    careers: tuple[Row, ...]
    life_title: str


@dataclass(frozen=True)
class TermState:
    """What one more term in the chosen career would give and cost. `questions` ask for its specialities."""

    name: str = "No career is chosen"
    about: str = ""
    questions: Options = ()
    gains: tuple[Row, ...] = ()
    capped: str = ""
    age: str = ""
    losses: str = ""
    has_losses: bool = False
    why_not_serve: str = "Choose a career first."


def _gain_row(gain: careers.Change) -> Row:
    cells = [gain.name, signed(gain.after - gain.before), f"{plain(gain.before)} → {plain(gain.after)}"]
    return Row(gain.name, cells, tones={1: "good" if gain.after > gain.before else "muted"})


class Careers(SheetPart[Character]):
    """The choice of the next term. Its specialities are kept for as long as the same ones are asked for."""

    def __init__(self, model: SheetModel[Character]) -> None:
        super().__init__(model)
        self.specialities: dict[str, str] = {}  # What is typed for each skill that asks.
        self._career_id = ""

    def state(self) -> CareersState:
        offered = sorted(self.campaign.offered(Career), key=lambda one: sort_key(one.name))
        title = f"Their life so far: {counted(len(self.sheet.terms), 'term')}"
        return CareersState(self.sheet.id, tuple(map(self._row, offered)), title)

    def _row(self, career: Career) -> Row:
        taught = [self.campaign.name_of(one) for one in career.skills]
        all_taught = ", ".join(taught)
        return Row(
            career.id,
            [career.name, taught[0] if taught else ""],
            tips={0: f"{career.description}\n{all_taught}".strip(), 1: all_taught},
            tones={1: "muted"},
            words=(career.name, career.description, all_taught),
        )

    def choose(self, career_id: str) -> None:
        """Chooses a career, or with "" none."""
        self._career_id = career_id
        asked = [skill_id for skill_id, _ in self._questions()]
        if asked != list(self.specialities):
            self.specialities = dict.fromkeys(asked, "")

    def set_speciality(self, skill_id: str, speciality: str) -> None:
        self.specialities[skill_id] = speciality

    def _questions(self) -> Options:
        if self.campaign.find(Career, self._career_id) is None:
            return ()
        return tuple(
            (one.id, f"{one.name}: which?") for one in careers.choices(self.campaign, self._career_id)
        )

    def term(self) -> TermState:
        career = self.campaign.find(Career, self._career_id)
        if career is None:
            return TermState()
        term = self._term()
        offer = careers.offer(self.campaign, self.sheet, term)
        limit = self.campaign.number("career_limit")
        losses = ", ".join(f"{one.name} {signed(one.after - one.before)}" for one in offer.losses)
        return TermState(
            name=career.name,
            about=career.description,
            questions=self._questions(),
            gains=tuple(map(_gain_row, offer.gains)),
            capped=f"At the limit of {limit} career points: {', '.join(offer.capped)}."
            if offer.capped
            else "",
            age=f"Age {offer.age.before} → {offer.age.after}",
            losses=losses or "Still young: no characteristic is lowered.",
            has_losses=bool(losses),
            why_not_serve=careers.why_not_serve(self.campaign, self.sheet, term),
        )

    def serve(self) -> None:
        term = self._term()
        name = message(
            "undo.d100.creation.term", "a term as {career}", career=self.campaign.named(term.career)
        )
        self.model.edit(name, lambda one: careers.with_term(self.campaign, one, term))

    def _term(self) -> CareerTerm:
        return careers.term_of(self.campaign, self.sheet, self._career_id, self.specialities)
