from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest, gesture


class Gestures(RuleBasedStateMachine):
    """`states[n]` is what the library held after step n, and must hold whenever it is back there."""

    @initialize(system=st.sampled_from(list(SYSTEMS)))
    def start(self, system):
        self.folder = TemporaryDirectory()
        self.library = Library(Path(self.folder.name, "library.sqlite"))
        self.workspace = Campaigns(self.library).start(SYSTEMS[system])
        self.states = {0: digest(self.library)}

    @property
    def step(self):
        return self.workspace.history.to_undo.number if self.workspace.history.to_undo else 0

    @rule(seed=st.integers(), count=st.integers(1, 6))
    def act(self, seed, count):
        random = Random(seed)
        for _ in range(count):
            before = self.workspace.history.to_undo
            gesture(self.workspace, random)
            if self.workspace.history.to_undo is not before:
                self.states[self.step] = digest(self.library)

    @rule(count=st.integers(1, 5))
    def undo(self, count):
        for _ in range(count):
            self.workspace.undo()

    @rule(count=st.integers(1, 5))
    def redo(self, count):
        for _ in range(count):
            self.workspace.redo()

    @rule()
    def reopen(self):
        shown = self.shown()
        self.library.close()
        self.library = Library(self.library.path)
        self.workspace = Campaigns(self.library).workspace
        assert self.shown() == shown

    def shown(self):
        workspace = self.workspace
        fights = [one.id for one in workspace.headings(Fight, "prepared", "running", "paused", "over")]
        return (
            workspace.campaign.info,
            list(workspace.campaign.entries.values()),
            [workspace.sheets(role) for role in ("party", "foe", "copy")],
            workspace.headings(Sheet, "party"),
            workspace.find_all(Fight, fights),
            (workspace.history.to_undo, workspace.history.to_redo),
        )

    @invariant()
    def is_as_it_was_at_this_step(self):
        assert digest(self.library) == self.states[self.step]

    @invariant()
    def the_lines_in_memory_are_those_in_the_library(self):
        workspace = self.workspace
        someone = next((one.id for one in workspace.headings(Sheet, "party")), "")
        for selection in (LogFilter(evening=1, public=True), LogFilter(about=someone), LogFilter(fight="")):
            known = workspace.lines(selection, 5)
            stored = workspace.lines(selection)[-5:]
            assert [(one, one.number) for one in known] == [(one, one.number) for one in stored]

    def teardown(self):
        if hasattr(self, "library"):
            self.library.close()
            self.folder.cleanup()


TestGestures = Gestures.TestCase
TestGestures.settings = settings(max_examples=10, stateful_step_count=25)
