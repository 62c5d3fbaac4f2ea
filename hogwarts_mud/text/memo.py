"""The last result of each function, for work that one owner mostly repeats.

A shared cache would not do: thousands of owners take turns, and each would find its own gone.
"""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Memo:
    __slots__ = ("_last",)

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, Any]] = {}

    def of(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Calls `work`, unless its arguments are as last time. Do not change them or its result."""
        last = self._last.get(work)
        if last is None or last[0] != arguments:
            last = self._last[work] = arguments, work(*arguments)
        result: T = last[1]
        return result
