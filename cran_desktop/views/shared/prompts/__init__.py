"""Asking for the choices and rolls of an action."""
