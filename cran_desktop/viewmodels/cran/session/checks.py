"""What CRAN's tasks, attribute rolls and spells have in common: everyone's chance, and the roll."""

from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.core.messages import Text, message
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.session.checks import Check, CheckPreview
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.roller import OpenRoll, Roller, RollRequest, combatants, why_secret
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

MOST_FOES_LISTED = 300  # Each is read and rated again at every key.
_MARKS = {"success": "✓", "failure": "✕", "resisted": "✕"}
_TONES = {"success": "good", "failure": "harm", "resisted": "warn"}


@dataclass(frozen=True)
class ListState:
    """What can be tried, and the key of the chosen row, which is "" while a search finds nothing."""

    rows: tuple[Row, ...]
    chosen: str


@dataclass(frozen=True)
class ChosenCheck:
    """What is to be tried. It comes from an `entry` unless it is an attribute; a spell may have a `subject`."""

    check: Check
    description: str
    entry: Entry | None = None
    subject: Character | None = None

    @property
    def name(self) -> Text:
        """Its name, for a message."""
        return self.entry.named() if self.entry else self.check.name


@dataclass(frozen=True, kw_only=True)
class CheckState:
    """The check and its roll. With no `title` nothing is chosen, and the `description` says what to do.

    A row of `people` has who, with what, the roll that they need, the chance, and their last result.
    """

    title: str = ""
    description: str
    modifier: int = 0
    people: tuple[Row, ...] = ()
    roller: str = ""  # The id of whoever is asked for dice.
    shows_odds: bool = True
    why_not_party: str = "Nobody can try this."
    result: str = ""
    result_tone: str = ""
    roll: OpenRoll | None = None
    notice: str = ""


class CheckModel(ToolModel[CheckState]):
    """One check at a time: who might try it, the roll under way, and how those who have tried came out.

    A subclass lists what can be tried in `rows`, and describes the chosen one in `chosen`.
    """

    nothing_chosen = ""

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__(workspace, preferences, place)
        self.roller = Roller(workspace, place)
        self.roller.rolled.connect(self.changed)
        self.modifier = 0
        self._key: str | None = None
        self._lists_foes = False
        self._picked = ""  # Whom the GM chose; until then it is whoever has the best chance.
        self._results_are_of = ""

    def rows(self) -> tuple[Row, ...]:
        """All that can be tried. Called often, so a long list is cached."""
        raise NotImplementedError

    def chosen(self) -> ChosenCheck | None:
        raise NotImplementedError

    @property
    def key(self) -> str:
        """The chosen row's key. The first row stands in for one that has gone."""
        rows = self.rows()
        if not rows or self._key == "":
            return ""
        if self._key is None or not any(row.key == self._key for row in rows):
            self._key = rows[0].key
        return self._key

    def list_state(self) -> ListState:
        return ListState(self.rows(), self.key)

    def choose(self, key: str) -> None:
        """Turns to a row of the list, or with "" to none."""
        self._key = key if self.rows() else None
        self.start_afresh()

    def start_afresh(self) -> None:
        """Offers the roll to whoever is best at it again, and drops a modifier that has been rolled with."""
        self._picked = ""
        if self.roller.results.latest():
            self.modifier = 0
        self.changed.emit()

    def pick_roller(self, sheet_id: str) -> None:
        self._picked = sheet_id
        self.changed.emit()

    def set_modifier(self, modifier: int) -> None:
        self.modifier = modifier
        self.changed.emit()

    def set_secret(self, secret: bool) -> None:
        self.roller.secret = secret

    def set_lists_foes(self, lists_foes: bool) -> None:
        self._lists_foes = lists_foes
        self.changed.emit()

    def roll_for_party(self) -> None:
        """Rolls the app's dice for each of the party who can try, as one step."""
        chosen = self._turn_to_chosen()
        if chosen is None:
            return
        campaign = self.workspace.campaign
        able = [one for one in self.workspace.sheets("party") if chosen.check.preview(campaign, one).target]
        requests = [self._request(chosen, one) for one in able]
        if len(requests) == 1:
            self.roller.roll_each(requests[0].undo_name, requests)
        elif requests:
            name = message("undo.cran.party_check", "everyone's roll for {check}", check=chosen.name)
            self.roller.roll_each(name, requests)

    def foes_in_fights(self) -> list[Character]:
        fighting = self.workspace.find_all(Character, [one.id for one in combatants(self.workspace)])
        return [one for one in fighting if one.role == "copy"]

    def state(self) -> CheckState:
        chosen = self._turn_to_chosen()
        if chosen is None:
            return CheckState(description=self.nothing_chosen, modifier=self.modifier)

        people = self._people()
        party = [one.id for one in people if one.role == "party"]
        previews = {one.id: chosen.check.preview(self.workspace.campaign, one) for one in people}
        best = max(party, key=lambda who: previews[who].chance, default="")
        roller = self.workspace.find(Character, self._picked if self._picked in previews else best)

        rolls = [roll for step in self.roller.results.standing() for roll in step]
        outcomes = {roll.request.rollers[0].id: roll.outcome for roll in rolls}
        shows_odds = self.preferences.shows_odds
        roll, notice = self._asked_of(roller, chosen, previews[roller.id]) if roller else (None, "")
        if self._lists_foes and len(self.workspace.headings(Sheet, "foe")) > MOST_FOES_LISTED:
            notice += (
                f"\nThe first {MOST_FOES_LISTED} foes are listed. The others roll from their own sheets."
            )
        result, result_tone = self._last_result()
        return CheckState(
            title=chosen.check.name,
            description=chosen.description,
            modifier=self.modifier,
            people=tuple(_row(one, previews[one.id], outcomes.get(one.id), shows_odds) for one in people),
            roller=roller.id if roller else "",
            shows_odds=shows_odds,
            why_not_party="" if any(previews[who].target for who in party) else CheckState.why_not_party,
            result=result,
            result_tone=result_tone,
            roll=roll,
            notice=notice.strip(),
        )

    def _people(self) -> list[Character]:
        """The party; and if the GM wants them, the foes in a fight and then those of the campaign's list."""
        party: list[Character] = self.workspace.sheets("party")
        if not self._lists_foes:
            return party
        listed = [one.id for one in self.workspace.headings(Sheet, "foe")[:MOST_FOES_LISTED]]
        return [*party, *self.foes_in_fights(), *self.workspace.find_all(Character, listed)]

    def _turn_to_chosen(self) -> ChosenCheck | None:
        """The chosen check. The results of any other are forgotten."""
        chosen = self.chosen()
        name = chosen.check.name if chosen else ""
        if name != self._results_are_of:
            self._results_are_of = name
            self.roller.results.clear()
        return chosen

    def _request(self, chosen: ChosenCheck, character: Character) -> RollRequest:
        campaign = self.workspace.campaign
        check = chosen.check
        affected = (chosen.subject,) if chosen.subject else ()
        return RollRequest(
            undo_name=message(
                "undo.cran.check", "{who}'s roll for {check}", who=character.person, check=chosen.name
            ),
            start=partial(check.action, campaign, character),
            rollers=(character,),
            affected=affected,
            inputs=(campaign, check),
            stakes=(check.name, check.modifier, [one.id for one in (character, *affected)]),
            of_a_secret=bool(chosen.entry and chosen.entry.secret),
        )

    def _asked_of(
        self, character: Character, chosen: ChosenCheck, preview: CheckPreview
    ) -> tuple[OpenRoll | None, str]:
        """The character's roll, if they can try, and what the GM should know about it."""
        if preview.target is None:
            return None, f"No roll for {character.name}: {preview.obstacle}."
        request = self._request(chosen, character)
        roll = OpenRoll(self.roller.rolling_for(request), self.preferences.shows_odds)
        reason = why_secret(self.workspace, request)
        return roll, f"Kept from the players. {reason}" if reason else ""

    def _last_result(self) -> tuple[str, str]:
        """The last roll, of one character or of the party, in a sentence, and the tone to tell it in."""
        outcomes = [roll.outcome for roll in self.roller.results.latest() or ()]
        if not outcomes:
            return "", ""
        if len(outcomes) == 1:
            verdict = outcomes[0].result.verdict
            return f"{_MARKS[verdict]}  {outcomes[0].lines[0].text}", _TONES[verdict]
        successes = sum(one.result.verdict == "success" for one in outcomes)
        verb = "succeeds" if successes == 1 else "succeed"
        return f"{successes} of {len(outcomes)} {verb}.", "strong"


def _row(
    character: Character, preview: CheckPreview, last: Outcome[Character] | None, shows_odds: bool
) -> Row:
    mark = ""
    tips = {}
    tones = {} if character.role == "party" else {0: "foes"}
    if last:
        result = last.result
        mark = f"{_MARKS[result.verdict]} by {result.margin}" if result.margin else _MARKS[result.verdict]
        tips[4] = last.lines[0].text
        tones[4] = _TONES[result.verdict]
    if preview.target is None:
        return Row(character.id, (character.name, preview.obstacle, "", "", mark), muted=True)

    tips[2] = str(preview.target)
    chance = ""
    if shows_odds:
        chance = percent(preview.chance)
        tips[3] = f"Exactly {preview.chance}"
    cells = (character.name, preview.using, f"≤ {plain(preview.target.value)}", chance, mark)
    return Row(character.id, cells, tips, tones)
