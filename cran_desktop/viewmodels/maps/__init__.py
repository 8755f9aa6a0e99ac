"""The campaign's maps: importing them, loading their pictures, their grid and scale, and the Maps page.

Importing   importer_of(workspace).start(source, callback), with `sources_in(mime)` for a drop or a paste.
            A screen calls views.shared.map_import.import_maps, which also shows the progress and any refusal.
Pictures    pictures_of(workspace).levels(map.picture), and again when its `loaded` signal comes.
Changing    map_edits.add, set_scale, set_grid_shape and fit_grid, each one undo step.
"""
