"""The ground as a widget: one canvas for the GM, the players and the campaign's maps. Places are in metres.

State     canvas = GroundCanvas(); canvas.show_state(state), which repaints only what differs. Build the state with
          viewmodels/ground/building.py:
            gm_state(scene, portraits_in(workspace, scene), targets=, selected=, overlays=)
            players_state(scene, disguise, portraits), which holds nothing secret
            map_state(system, campaign, ground_map)
Overlays  viewmodels/ground/overlays.py: Route (a path, its label, a ghost), Ring, Shading, Tag, Outline (and
          Outline.band), Handles, Ping (ripples until you take it away), Frame. They come from the state and the tool.
Input     canvas.set_tool(tool). Subclass viewmodels/ground/tool.py's Tool; `Tool()` only pans, `Measure()` measures.
          A Pointer has .at, .token, .door, .zone, .in_cell (snapped), .free (Alt) and .adding (Shift or Ctrl).
          Signals: used() after each input, menu_wanted(Pointer, QPoint). Call tool_changed() if you change a tool
          from outside. Drops go to its parent. Its base, GroundView, takes no input.
          set_extra_tools(beside, instead) adds tools that another owner has, such as the ping and the fog's brush.
View      fit(), fit_everyone(), fit_map(), fit_box(box), keep_in_view(point), zoom(factor), look_through(camera);
          .camera (.box is what is in view), pixel_of(point); view_changed().
          magnify(factor) enlarges all that is drawn, for a screen that is seen from afar.
          It fits itself to each new `state.subject`, and to each new size until the view is moved.
Picture   picture_wanted(id) is sent when a state names a picture that the canvas lacks. Answer, at once or later,
          with show_picture(id, Picture(image)). Make the Picture (viewmodels/ground/picture.py) on a thread, and
          share it between canvases.
Drawing   drawing = Drawing(save), from viewmodels/ground/drawing/model.py. `save(ground_map, undo_name)` stores one
          step; saving.py has it for a fight and for a bare map. Put DrawingBar(canvas, drawing) above the canvas,
          and switch it with start() and stop(). After every change of the workspace call
          drawing.show(system, campaign, ground_map) and bar.refresh().
"""

from cran_desktop.views.shared.ground.canvas import GroundCanvas
from cran_desktop.views.shared.ground.drawing_bar import DrawingBar

__all__ = ["DrawingBar", "GroundCanvas"]
