"""The Playtest screen's view-models. `screen.py` has the choices and the jobs; each tab's state has a module."""
