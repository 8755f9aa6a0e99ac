"""A map's grid and scale, as the controls beside a canvas show them."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import feet
from cran_desktop.rules.ground.maps import OPEN_GROUND, GridShape, GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.fit_grid import FitGrid
from cran_desktop.viewmodels.workspace import Workspace

SHAPES: dict[GridShape, str] = {
    "square": "Squares",
    "hex rows": "Hexes in rows",
    "hex columns": "Hexes in columns",
    "none": "No grid",
}


@dataclass(frozen=True)
class GridState:
    """The controls. `count` is the number that Fit grid lets the GM correct, or 0 while there is none."""

    shape: GridShape
    cell: float
    cell_caption: str
    cell_in_feet: str
    why_not: str
    can_fit: bool
    is_fitting: bool
    count: int
    count_caption: str


class GridSettings:
    """The grid of whichever map it follows. Each verb is one undo step."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._map_id = ""
        self._place = ScreenLink()
        self.fit = FitGrid(workspace)

    def follow(self, map_id: str, place: ScreenLink) -> None:
        """Turns to a map, whose steps are shown at that place. Fitting ends with the map that it was for."""
        self._map_id = map_id
        self._place = place
        if not (self.fit.is_fitting(map_id) and self._map.picture):
            self.fit.cancel()

    @property
    def _map(self) -> GroundMap:
        return (self._workspace.find(GroundMap, self._map_id) if self._map_id else None) or OPEN_GROUND

    def state(self) -> GridState:
        ground_map = self._map
        is_hex = map_edits.is_hex(ground_map.grid.shape)
        cells = "hexes" if is_hex else "squares"
        return GridState(
            shape=ground_map.grid.shape,
            cell=ground_map.grid.cell,
            cell_caption="One hex is" if is_hex else "One square is",
            cell_in_feet=f"= {feet(ground_map.grid.cell)}" if ground_map.grid.is_in_feet else "",
            why_not="" if ground_map.id else "Open ground has no map. Add one, or draw on it.",
            can_fit=bool(ground_map.picture and ground_map.edges),
            is_fitting=self.fit.is_fitting(ground_map.id),
            count=self.fit.cells(),
            count_caption=f"{cells} in the drag" if self.fit.has_dragged else f"{cells} across the map",
        )

    def set_shape(self, shape: GridShape) -> None:
        map_edits.set_grid_shape(self._workspace, self._map_id, shape, self._place)

    def set_scale(self, metres: float) -> None:
        map_edits.set_scale(self._workspace, self._map_id, metres, self._place)

    def toggle_fitting(self) -> None:
        if self.fit.is_fitting(self._map_id):
            self.fit.cancel()
        else:
            self.fit.begin(self._map_id, self._place)
