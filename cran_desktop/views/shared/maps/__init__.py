"""What any screen that shows a map needs: importing one, its picture, and its grid and scale.

Importing  importing.import_maps(widget, workspace, sources, receive) shows progress, the result and any refusal.
           `receive` gets an ImportedMap, and must store its `.map` in a step before it returns. Sources are from
           importing.ask_for_map_files(widget), or for a drop or the clipboard from viewmodels/maps/reading.py:
           offers_map(mime) and sources_in(mime).
Pictures   pictures.PictureFeed(canvas, workspace), once for each canvas, gives it every picture that it asks for.
Grid       grid_controls.GridControls(workspace, canvas).show_map(map_id, place), at each refresh and when the canvas
           gets another tool. It has the grid's shape, "One square is", and Fit grid, which borrows the canvas:
           while `.model.state().is_fitting`, give the canvas no other tool, or the fitting ends.
"""
