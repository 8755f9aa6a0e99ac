"""Pydantic's adapters, which check plain data as a record and write a record as plain data."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

# Building one takes milliseconds, so each is built once.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
