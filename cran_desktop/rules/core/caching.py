"""A cache for functions of immutable things.

Odds and simulation run one action again for each branch of its rolls, always with the very same sheets.
Hashing a sheet costs as much as most rules do, so this cache goes by identity instead.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
MAX_CACHED = 1024


def cached_by_identity(function: Callable[P, T], most: int = MAX_CACHED) -> Callable[P, T]:
    """A decorator that caches results by the identity of the arguments.

    Only for a pure function whose result nobody changes. A call with named arguments is not cached.
    """
    cache: dict[tuple[int, ...], tuple[T, object]] = {}

    @wraps(function, updated=())
    def cached(*args: P.args, **named: P.kwargs) -> T:
        if named:
            return function(*args, **named)
        key = tuple(map(id, args))
        found = cache.get(key)
        if found is None:
            if len(cache) >= most:
                cache.clear()
            # The arguments are kept alive, or their ids could come to mean something else.
            found = cache[key] = (function(*args, **named), args)
        return found[0]

    return cached
