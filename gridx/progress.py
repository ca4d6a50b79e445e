"""How long work tells its caller how far it is."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

Progress = Callable[[str, float, float], None]
"""Called with the task's name, the amount done and the total."""


def silent(task: str, done: float, total: float) -> None:
    """Report to nobody."""


def counted(items: Collection[Item], task: str, progress: Progress) -> Iterator[Item]:
    """The items, each of which counts as done when the next is asked for."""
    for done, item in enumerate(items):
        progress(task, done, len(items))
        yield item
    progress(task, len(items), len(items))
