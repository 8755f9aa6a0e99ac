"""A fight's ground without its widgets: its map, its tools and its menus."""
