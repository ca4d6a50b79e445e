"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, float, float], None]
"""Called with the task's name, the amount done and the total."""


def silent(task: str, done: float, total: float) -> None:
    """Report to nobody."""
