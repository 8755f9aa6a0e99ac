"""Widgets. Each folder imports only from those after it: shell, screens, dialogs, `systems.py`, the two systems,
interface, shared and kit.
"""

APP_NAME = "CRAN Desktop"
