"""The view-model of the drawing bar: which tool is in hand, and the changes that are made by a form."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.maps import GroundMap, Surface, Wall, WallKind, Zone
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import DamageEffect, ResistanceRoll
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.ground.building import condition_names, situation_names
from cran_desktop.viewmodels.ground.drawing import edits
from cran_desktop.viewmodels.ground.drawing.board import Board, Save
from cran_desktop.viewmodels.ground.drawing.edits import Selection
from cran_desktop.viewmodels.ground.drawing.outline_tool import OutlineTool
from cran_desktop.viewmodels.ground.drawing.presets import ZoneRules
from cran_desktop.viewmodels.ground.drawing.select_tool import SelectTool
from cran_desktop.viewmodels.ground.drawing.wall_tools import DoorTool, WallTool
from cran_desktop.viewmodels.ground.drawing.zone_tool import Shape, ZoneTool
from cran_desktop.viewmodels.ground.tool import Tool


class ToolChoice(NamedTuple):
    """A tool's name, and what the things that it draws do."""

    name: str
    tip: str


TOOLS = {
    "select": ToolChoice("Select", "Move, change or delete what is drawn."),
    "wall": ToolChoice("Wall", "Stops walking and sight."),
    "low": ToolChoice(
        "Low wall", "A hedge, a window or a table: stops walking, and gives light cover to those beside it."
    ),
    "parapet": ToolChoice(
        "Parapet", "A palisade or an arrow slit: stops walking, and gives heavy cover to those beside it."
    ),
    "door": ToolChoice("Door", "A wall until it is opened."),
    "secret door": ToolChoice("Secret door", "The players see a plain wall until it is opened."),
    "zone": ToolChoice("Zone", "Mud, undergrowth, a hill, fire, darkness, or plain scenery."),
}
# What a piece of wall can be made, by the key of the tool that draws it.
WALL_KINDS: dict[str, WallKind] = {
    "wall": "wall",
    "low": "low",
    "parapet": "parapet",
    "door": "door",
    "secret door": "door",
}


@dataclass(frozen=True)
class DrawingState:
    """All that the bar and its form show.

    `wall_kind` is that of the selected walls: None if there are none, and empty if they differ. `zone` is the one
    selected zone.
    """

    tool: str
    hint: str
    preset: str
    shape: Shape
    can_delete: bool
    wall_kind: str | None
    zone: Zone | None
    rules: ZoneRules
    surface: Surface
    has_picture: bool


class Drawing:
    """Drawing on one map after another. `save` stores a changed map as one undo step of the given name."""

    def __init__(self, save: Save) -> None:
        self._board = board = Board(save)
        self._select = SelectTool(board)
        self._zones = ZoneTool(board)
        self._tools: dict[str, Tool] = {
            "select": self._select,
            "wall": WallTool(board, "wall"),
            "low": WallTool(board, "low"),
            "parapet": WallTool(board, "parapet"),
            "door": DoorTool(board, secret=False),
            "secret door": DoorTool(board, secret=True),
            "zone": self._zones,
        }
        self._chosen = "wall"

    @property
    def tool(self) -> Tool:
        """The tool to give the canvas."""
        return self._tools[self._chosen]

    def show(self, system: RuleSystem[Any], campaign: Campaign, ground_map: GroundMap) -> None:
        """Takes the map as it is now stored. What was half drawn on another is dropped."""
        if ground_map.id != self._board.map.id:
            self.tool.cancel()
            self._board.selection = Selection()
        self._board.show(ground_map)
        situations = tuple(situation_names(system, campaign).items())
        conditions = tuple(condition_names(campaign).items())
        stats = tuple(words_for(system.effects, campaign).stats.items())
        self._zones.rules = ZoneRules(situations, system.ground.has_higher_ground, conditions, stats)

    def state(self) -> DrawingState:
        board = self._board
        kinds = {"secret door" if wall.secret else wall.kind for wall in board.selection.walls}
        return DrawingState(
            tool=self._chosen,
            hint=f"{TOOLS[self._chosen].name}: {self.tool.hint()}",
            preset=self._zones.preset,
            shape=self._zones.shape,
            can_delete=bool(board.selection),
            wall_kind="" if len(kinds) > 1 else next(iter(kinds), None),
            zone=self._zone(),
            rules=self._zones.rules,
            surface=board.map.surface,
            has_picture=bool(board.map.picture),
        )

    def choose(self, tool: str) -> None:
        """Takes up another tool. An outline that was begun with the last is kept."""
        self.finish()
        self._chosen = tool
        if tool != "select":
            self._board.selection = Selection()

    def finish(self) -> None:
        """Puts an outline that has been begun on the map, as it stands."""
        if isinstance(self.tool, OutlineTool):
            self.tool.finish()

    def choose_preset(self, preset: str) -> None:
        self._zones.preset = preset

    def choose_shape(self, shape: Shape) -> None:
        self._zones.shape = shape

    def delete(self) -> None:
        self._select.delete()

    def set_wall_kind(self, key: str) -> None:
        """Makes the selected walls of one of the `WALL_KINDS`."""
        if key not in WALL_KINDS:  # The choice that stands for several.
            return
        board = self._board
        changed = {wall: _as_kind(wall, key) for wall in board.selection.walls}
        board.change(
            edits.with_walls_replaced(board.map, changed),
            message("undo.ground.kind", "changing the kind of a wall"),
            Selection(frozenset(changed.values()), board.selection.zones),
        )

    def change_zone(self, **changes: Any) -> None:
        """Changes fields of the selected zone."""
        zone = self._zone()
        if zone is None:
            raise Refusal("That zone is no longer selected.")
        undo_name = message("undo.ground.change_zone", "changing {zone}", zone=zone.name)
        self._board.change(edits.with_zone(self._board.map, replace(zone, **changes)), undo_name)

    def set_zone_harm(self, dice: str) -> None:
        """Sets the dice that the selected zone rolls against whoever is in it. With none it is harmless."""
        zone = self._zone()
        first, *others = (zone and zone.each_turn) or [DamageEffect(dice="1d6")]
        self.change_zone(each_turn=(replace(first, dice=dice.strip()), *others) if dice.strip() else ())

    def set_zone_resistance(self, stat: str, modifier: int) -> None:
        """Sets the roll against what the selected zone causes. With no `stat` there is none."""
        self.change_zone(resistance=ResistanceRoll(stat=stat, modifier=modifier) if stat else None)

    def set_surface(self, surface: Surface) -> None:
        changed = replace(self._board.map, surface=surface)
        self._board.change(changed, message("undo.ground.surface", "changing the map's surface"))

    def _zone(self) -> Zone | None:
        return next(iter(self._board.selected_zones()), None) if len(self._board.selection) == 1 else None


def _as_kind(wall: Wall, key: str) -> Wall:
    kind = WALL_KINDS[key]
    return replace(
        wall, kind=kind, id=(wall.id or new_id()) if kind == "door" else "", secret=key == "secret door"
    )
