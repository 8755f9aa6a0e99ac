"""What each screen shows and does, with no widget and no rule."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide inspects every module imported after it, for a `__feature__` that none of ours uses. That slows the
# start, and breaks one of pydantic's circular imports.
builtins.__import__ = vars(builtins)["__orig_import__"]
