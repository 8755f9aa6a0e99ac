"""A foe's turn: its notes on tactics, and letting the app play it and the foes who come next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from cran_desktop.exchange.notes import plain_text
from cran_desktop.rules.analysis import automatic_turns
from cran_desktop.rules.analysis.automatic_turns import Played
from cran_desktop.rules.combat import play, turn_order
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.turn import Turn


@dataclass(frozen=True)
class FoeTurnState:
    """What is beneath the turn order in a foe's turn: its `notes`, and the button that plays it."""

    notes: str
    play: str
    short_play: str  # For where there is room for only a word.
    tip: str
    is_automatic: bool
    why_not: str


class FoeTurns:
    """The turns of the open fight's foes."""

    def __init__(self, fights: Fights, turn: Turn) -> None:
        self._fights = fights
        self._turn = turn

    def state(self) -> FoeTurnState | None:
        """None unless a foe is acting."""
        scene = self._fights.open_scene
        who = scene.fight.acting
        if scene.fight.status != "running" or not who or scene.sheets[who].is_players:
            return None
        chosen = self._turn.chosen_command
        line = automatic_turns.in_line(scene, chosen)
        short = "Play"
        if line and automatic_turns.lies_in_wait(scene, chosen):
            text, short = "Lie in wait", "Lurk"
            tip = "The hidden stay where they are, and any other foes act. To spring the ambush, play this turn "
            tip += "yourself. Key: Ctrl+Enter"
        elif line:
            text = f"Play {len(line)} foes" if len(line) > 1 else "Play this foe"
            tip = "They move and act until a player must decide or defend. Key: Ctrl+Enter"
        else:
            text = "Let the app play them"
            tip = f"The app moves, rolls and defends for the side “{scene.combatant(who).side}” from now on."
        notes = plain_text(scene.sheets[who].notes)
        return FoeTurnState(notes, text, short, tip, bool(line), self._why_not())

    def _why_not(self) -> str:
        scene = self._fights.open_scene
        if turn_order.is_decided(scene):
            return "They have nobody left to fight."
        asking = self._turn.asking
        prompt = asking.progress.prompt if asking and scene.fight.pending else None
        if prompt and scene.sheets[prompt.who].is_players:
            return f"{scene.sheets[prompt.who].name} must answer first."
        return ""

    @property
    def are_automatic(self) -> bool:
        """Whether it is the turn of a foe whom the app plays."""
        return bool(automatic_turns.in_line(self._fights.open_scene))

    def play(self) -> None:
        """Plays foes' turns as one undo step. If whoever is acting is not yet automatic, their side becomes so."""
        state = self.state() if self._fights.scene else None
        if state is None:
            raise Refusal("It is not a foe's turn.")
        if state.why_not:
            raise Refusal(state.why_not)
        before = self._fights.open_scene
        self._turn.foe_run.play(self._turns(before), partial(self._store, before))

    def _turns(self, before: Scene) -> Iterator[Played]:
        random = self._fights.workspace.random
        scene = before if automatic_turns.in_line(before) else _with_side_automatic(before)
        if pending := scene.fight.pending:
            after = play.advance(scene, pending.but(plays_on=pending.command is not None), random)
            return automatic_turns.carried_on(scene, after, random)
        return automatic_turns.turns(scene, random, self._turn.chosen_command)

    def _store(self, before: Scene, scene: Scene) -> None:
        if scene is before:
            name = scene.sheets[scene.fight.acting].name
            raise Refusal(
                self._turn.refusal or f"The app finds nothing for {name} to do. Play this turn yourself."
            )
        self._fights.change(message("undo.fight.foes", "the foes' turns"), lambda _: scene)


def _with_side_automatic(scene: Scene) -> Scene:
    side = scene.combatant(scene.fight.acting).side
    ids = [
        one.id for one in scene.fight.combatants if one.side == side and not scene.sheets[one.id].is_players
    ]
    return scene.with_combatants(ids, auto_roll=True, auto_defend=True)
