"""The window around the screens: its bar, menus and first start."""
