"""Days that pass in d100, which also train and age the party."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character import careers, skills, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100 import abilities
from cran_desktop.viewmodels.draft import new_stamp
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.rest import RestModel
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shared.selection import Selection
from cran_desktop.viewmodels.workspace import Workspace

_ACTIVITIES = (("work", "Work"), ("tuition", "Tuition"))


@dataclass(frozen=True)
class TrainingState:
    """Who could train, and how. `rows` are those who train or age: who, the skill, its rating, and their age."""

    party: tuple[tuple[str, str], ...]
    training: frozenset[str]
    hours: int
    activity: Selection
    rows: tuple[Row, ...]


class DaysModel(RestModel):
    """The Rest tool, in which each member may spend some hours a day on one skill."""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self._skills: dict[str, SkillKey] = {}
        self._hours = 4
        self._activity: Activity = "work"

    def training(self) -> TrainingState:
        party = [one for one in self.workspace.sheets("party") if self._is_alive(one)]
        return TrainingState(
            party=tuple((one.id, one.name) for one in party),
            training=frozenset(one.id for one in party if self._skill_of(one)),
            hours=self._hours,
            activity=Selection(_ACTIVITIES, self._activity),
            rows=tuple(filter(None, map(self._row, party))),
        )

    def offered_skills(self, sheet_id: str) -> list[abilities.Rated]:
        return abilities.skill_list(self.workspace.campaign, self.workspace.get(Character, sheet_id))

    def train(self, sheet_id: str, skill: Ability) -> None:
        assert isinstance(skill, tuple)
        member = self.workspace.get(Character, sheet_id)
        self._skills[sheet_id] = (skill[0], skills.known_spelling(self.workspace.campaign, member, *skill))
        self.changed.emit()

    def stop_training(self, sheet_id: str) -> None:
        self._skills.pop(sheet_id, None)
        self.changed.emit()

    def set_hours(self, hours: int) -> None:
        self._hours = hours
        self.changed.emit()

    def choose_activity(self, activity: str) -> None:
        self._activity = cast(Activity, activity)
        self.changed.emit()

    def besides_healing(self, member: Character) -> Sequence[Outcome[Character]]:
        """Training, and then aging."""
        campaign = self.workspace.campaign
        outcomes = []
        if key := self._skill_of(member):
            hours = self._hours * self._days
            outcomes.append(experience.award(campaign, member, [key], self._activity, hours, new_stamp()))
            member = outcomes[-1].fighters[0].sheet
        return [*outcomes, experience.pass_days(campaign, member, self._days, new_stamp())]

    def _is_alive(self, member: Character) -> bool:
        return stats.is_living(self.workspace.campaign, member)

    def _skill_of(self, member: Character) -> SkillKey | None:
        key = self._skills.get(member.id)
        return key if key and self._is_alive(member) and self.workspace.campaign.find(Skill, key[0]) else None

    def _row(self, member: Character) -> Row | None:
        campaign = self.workspace.campaign
        try:
            later = self.besides_healing(member)[-1].fighters[0].sheet
        except Refusal as refusal:
            return Row(member.id, (member.name, str(refusal), "", ""), tones={1: "harm"})
        title = rating = age = ""
        if key := self._skill_of(member):
            title = skills.title(campaign, key)
            before, after = (skills.ratings(campaign, one, [key])[key].value for one in (member, later))
            carried = later.practice_of(*key).hours.get(self._activity)
            rating = f"{plain(before)} → {plain(after)}" + (f", {carried} h carried" if carried else "")
        if later.years_since != member.years_since:
            lost = (
                f", {one.name[:3]} {signed(one.after - one.before)}"
                for one in careers.losses(campaign, member, later)
            )
            age = f"{stats.age(campaign, member).value} → {stats.age(campaign, later).value}{''.join(lost)}"
        return Row(member.id, (member.name, title, rating, age)) if title or age else None
