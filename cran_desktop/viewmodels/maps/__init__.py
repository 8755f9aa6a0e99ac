"""The campaign's maps: importing them, loading their pictures, and their grid and scale.

A screen uses these through views/shared/maps/, whose docstring says how.
"""
