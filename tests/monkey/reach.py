"""What the monkey has reached, told by the steps that it stored, the lines that they logged and the widgets it used."""

import re
from collections import Counter
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from unittest.mock import patch

import cran_desktop
from cran_desktop.rules.core.messages import Aside, Message
from cran_desktop.viewmodels.workspace import Workspace

SOURCE = Path(cran_desktop.__file__).parent
VIEWS = "cran_desktop.views."
# Each with the marks that show it: a key of a step's name or of a logged sentence, or the module of a widget.
FEATURES = {
    "bodies": "cran.body.* flight.* cran.locations_editor",
    "areas": "area.* zone.*",
    "conditions": "condition.* state.*",
    "effects": "effect.* use.* shared.entry_editors.*",
    "holds": "hold.* undo.fight.let_go",
    "groups": "undo.fight.group_* undo.fight.*_many",
    "automatic foes": "undo.fight.foes",
    "morale": "morale.*",
    "reinforcements": "fight.arrives",
    "mounts and vehicles": "carrier.* move.rides move.drives",
    "gunfire": "d100.attack.rounds_left",
    "first aid": "d100.aid.* undo.d100.first_aid",
    "corrections": "correction.*",
    "starter updates": "undo.starter.*",
    "tuning": "undo.fight.tune",
    "sample fights": "screens.playtest.sample",
    "templates": "undo.template.make screens.characters.new_character",
    "plans": "undo.sheet.*wish",
    "buying and selling": "undo.sheet.buy undo.sheet.sell",
    "gifts": "undo.sheet.give",
    "containers and stacks": "undo.sheet.move_item undo.sheet.split undo.sheet.stack",
    "companions": "screens.characters.new_companion",
    "stash": "screens.characters.stash",
    "loot": "loot.* undo.fight.sell",
    "notes": "undo.*.notes undo.sheet.gm_notes undo.*.note",
    "search": "dialogs.help.command_search",
    "recap": "screens.session.recap",
    "passing time": "undo.session.time",
    "handouts": "undo.handout.*",
}


@cache
def known_marks():
    """The key of every message in the source, and every module of the views."""
    texts = (path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py"))
    keys = {key for text in texts for key in re.findall(r'message\(\s*"([\w.]+)"', text)}
    views = SOURCE / "views"
    return keys | {".".join(path.relative_to(views).with_suffix("").parts) for path in views.rglob("*.py")}


def modules_of(widget):
    """The modules of the views that a widget and all that hold it come from, the innermost first."""
    modules = []
    while widget is not None:
        module = type(widget).__module__
        if module.startswith(VIEWS) and not module.startswith(f"{VIEWS}kit"):
            modules.append(module.removeprefix(VIEWS))
        widget = None if widget.isWindow() else widget.parentWidget()
    return modules


def _keys_in(said):
    if isinstance(said, Message):
        yield said.key
        yield from _keys_in(tuple(said.arguments.values()))
    elif isinstance(said, Aside):
        yield from _keys_in(said.remark)
    elif isinstance(said, tuple):
        for part in said:
            yield from _keys_in(part)


@contextmanager
def counting_steps(marks):
    """Counts in `marks` the keys of each step that changes something."""
    step = Workspace.step

    @contextmanager
    def counted_step(workspace, name, *rest, **more):
        before = workspace.history.to_undo
        with (
            step(workspace, name, *rest, **more) as draft,
            patch.object(draft, "say", wraps=draft.say) as say,
        ):
            yield draft
        if workspace.history.to_undo != before:
            lines = (line for call in say.call_args_list for line in call.args)
            marks.update(set(_keys_in((name, *((one.sentences, one.arithmetic) for one in lines)))))

    with patch.object(Workspace, "step", counted_step):
        yield


def matching(patterns, marks):
    return [mark for mark in marks if any(fnmatchcase(mark, pattern) for pattern in patterns.split())]


def features_in(marks):
    """How often each feature was reached, even if never."""
    return Counter({name: sum(marks[one] for one in matching(its, marks)) for name, its in FEATURES.items()})


def kinds_of_step():
    return {mark for mark in known_marks() if mark.startswith("undo.") and "self_test" not in mark}
