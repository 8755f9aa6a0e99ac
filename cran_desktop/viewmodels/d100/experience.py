"""An award of hours, or of years, while the GM puts it together."""

from dataclasses import dataclass

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, signed
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.d100.character import careers, skills, stats
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100.rollers import store
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.workspace import Workspace

LONGEST_NAME = 24  # Beside all six losses.


@dataclass(frozen=True)
class ExperiencePreview:
    """What the hours would do to one skill."""

    key: SkillKey
    name: str
    used: bool
    ticked: bool
    rating: int
    gain: experience.Gain


class TimeAward:
    """`who` is a sheet's id, or empty for the whole party. Skills that were used start ticked."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.who = ""
        self.activity: Activity = "work"
        self.hours = 100
        self._ticks: dict[tuple[str, SkillKey], bool] = {}

    @property
    def characters(self) -> list[Character]:
        chosen = (
            self.workspace.find_all(Character, [self.who]) if self.who else self.workspace.sheets("party")
        )
        campaign = self.workspace.campaign
        return [one for one in chosen if not one.is_object and stats.state(campaign, one) != "dead"]

    def tick(self, sheet_id: str, key: SkillKey, ticked: bool) -> None:
        self._ticks[sheet_id, key] = ticked

    def add_for_all(self, key: SkillKey) -> None:
        for one in self.characters:
            self.tick(one.id, (key[0], skills.known_spelling(self.workspace.campaign, one, *key)), True)

    def prospects(self, character: Character) -> list[ExperiencePreview]:
        campaign = self.workspace.campaign
        used = experience.used(character)
        keys = [*used, *(key for who, key in self._ticks if who == character.id and key not in used)]
        return [
            ExperiencePreview(
                key,
                skills.title(campaign, key),
                key in used,
                self._ticks.get((character.id, key), True),
                rating.value,
                experience.gain(campaign, character, key, self.activity, self.hours),
            )
            for key, rating in skills.ratings(campaign, character, keys).items()
        ]

    def award(self, place: ScreenLink) -> str:
        """Returns what was given, in a sentence."""
        ticked = [(one, [p.key for p in self.prospects(one) if p.ticked]) for one in self.characters]
        outcomes = [
            experience.award(self.workspace.campaign, one, keys, self.activity, self.hours, new_stamp())
            for one, keys in ticked
            if keys
        ]
        if not outcomes:
            raise Refusal("Tick or add at least one skill.")
        spent = f"{counted(self.hours, 'hour')} of {experience.ACTIVITIES[self.activity]}"
        self._store(spent, place, outcomes)
        return f"{spent} given to {counted(sum(len(keys) for _, keys in ticked), 'skill')}."

    def forget(self, place: ScreenLink) -> None:
        cleared = [Outcome((Fighter(experience.with_use_forgotten(one)),)) for one in self.characters]
        self._store("clearing the used skills", place, cleared)

    def _store(self, name: str, place: ScreenLink, outcomes: list[Outcome[Character]]) -> None:
        store(
            self.workspace, name, place, outcomes, secret=any(one.role != "party" for one in self.characters)
        )
        self._ticks = {}

    def aging(self, years: int) -> list[tuple[str, str, str]]:
        """For each character: the name, the age before and after, and what is lost."""
        campaign = self.workspace.campaign
        rows = []
        for one in self.characters:
            aged = experience.older(campaign, one, years)
            lost = ", ".join(
                f"{s.name[:3]} {signed(s.after - s.before)}" for s in careers.losses(campaign, one, aged)
            )
            ages = f"{stats.age(campaign, one).value} → {stats.age(campaign, aged).value}"
            rows.append((shortened(one.name, LONGEST_NAME), ages, lost or "nothing"))
        return rows

    def pass_years(self, years: int, place: ScreenLink) -> str:
        campaign = self.workspace.campaign
        passed = counted(years, "year")
        outcomes = [experience.pass_years(campaign, one, years, new_stamp()) for one in self.characters]
        self._store(f"passing {passed}", place, outcomes)
        return f"{passed} passed for {counted(len(outcomes), 'character')}."
