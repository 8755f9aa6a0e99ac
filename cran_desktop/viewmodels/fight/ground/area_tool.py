"""An area on a fight's ground: how it is shown, and what the pointer does to it."""

import math
from collections.abc import Collection

from cran_desktop.rules.combat import areas, play
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.viewmodels.fight.aiming import Aiming, grip_of
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.fight.victims import Victims
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.ground.overlays import Handles, Overlay, Patch, TokenTag
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool

_MOST_TAGGED = 5  # More would hide the crowd. Those who are better spared always have one.


class AreaTool(Tool):
    """A click on the ground aims the area there, and a drag moves it. The Move tool offers it each input first."""

    def __init__(self, turn: Turn, aiming: Aiming, victims: Victims) -> None:
        self._turn = turn
        self._aiming = aiming
        self._victims = victims
        self._pointer: Pointer | None = None
        self._held_by: Point | None = None  # From the pointer to the area's point, during a drag.
        self._preview: Plan | None = None

    @property
    def is_active(self) -> bool:
        """Whether there is an area that can be moved."""
        return self._aiming.footprint is not None

    @property
    def is_dragged(self) -> bool:
        return self._held_by is not None

    def hover(self, pointer: Pointer | None) -> None:
        self._pointer = pointer

    def _grips(self, pointer: Pointer) -> bool:
        """Whether a drag from here moves it: by its handle, or by any part where nobody stands."""
        footprint = self._aiming.footprint
        if footprint is None or pointer.adding:
            return False
        if math.dist(grip_of(footprint), pointer.at) <= pointer.slack:
            return True
        return not (pointer.token or pointer.door) and geometry.is_inside(pointer.at, footprint.outline)

    def press(self, pointer: Pointer) -> bool:
        footprint = self._aiming.footprint
        if footprint is None or not self._grips(pointer):
            return False
        x, y = footprint.point if footprint.area.is_circle else pointer.at
        self._held_by = (x - pointer.at[0], y - pointer.at[1])
        return True

    def move(self, pointer: Pointer) -> None:
        if self._held_by:
            across, down = self._held_by
            self._preview = self._aiming.plan_at(rounded((pointer.at[0] + across, pointer.at[1] + down)))

    def release(self, pointer: Pointer) -> None:
        preview = self._preview
        self.cancel()
        if preview and preview.command.point:
            self._aiming.aim_at(preview.command.point)
        else:
            self.click(pointer)

    def click(self, pointer: Pointer) -> None:
        self._aiming.aim_at(pointer.token_centre or rounded(pointer.at))

    def wanted_keys(self) -> Collection[str]:
        return ("Esc",) if self.is_dragged else self._aiming.keys().keys()

    def key(self, name: str) -> None:
        if self.is_dragged:
            self.cancel()
        else:
            self._aiming.keys()[name]()

    def cancel(self) -> None:
        self._held_by = None
        self._preview = None

    def outline(self) -> tuple[Point, ...]:
        """Where the area lies: as it is aimed, or once the dice have decided that, where it has come down."""
        context = self._turn.area_context
        if context is None or context.footprint is None:
            return ()
        return (play.landing(self._turn.scene) or context.footprint).outline

    def overlays(self, steered: Plan | None = None) -> tuple[Overlay, ...]:
        """`steered` is the plan of a move that is being dragged, which takes the area along."""
        preview = self._preview or steered
        plan = preview or self._turn.plan
        scene = self._turn.scene
        if plan is None or plan.area is None:
            last = scene.fight.ground.last_blast
            return (Patch(last, "past"),) if last else ()
        if not self.is_active:
            return (Patch(self.outline()),)
        context = self._aiming.context_of(plan)
        assert context.footprint
        chances = {one.who: one.chance for one in self._victims.rows()}
        shown: list[Overlay] = [Patch(context.footprint.outline, "faulty" if plan.faults else "aimed")]
        for target in context.targets:
            who = target.fighter.sheet.id
            if mark := areas.unintended(scene, plan, who):
                shown.append(TokenTag(who, mark, "harm", above=True))
            words = "caught" if preview else chances.get(who)
            if words and len(context.targets) <= _MOST_TAGGED:
                shown.append(TokenTag(who, words, optional=True))
        return (*shown, Handles((grip_of(context.footprint),)))

    def cursor(self) -> Cursor:
        return "move" if self.is_dragged or (self._pointer and self._grips(self._pointer)) else "arrow"

    def hint(self) -> str:
        plan = self._preview or self._turn.plan
        if plan is None or plan.area is None or not self.is_active:
            return ""
        names = [one.fighter.sheet.name for one in self._aiming.context_of(plan).targets]
        catches = f"It catches {', '.join(names) or 'nobody'}."
        if self._preview or plan.faults:
            return " ".join(plan.faults) or catches
        return f"Click to aim the {plan.area.shape}, drag it, or press Alt and an arrow. {catches}"
