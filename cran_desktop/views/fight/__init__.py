"""The Fight screen."""
