"""The one-folder app that PyInstaller freezes, from which every package is made."""
