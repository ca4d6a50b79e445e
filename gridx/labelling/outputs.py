"""What each output of the labelling network stands for."""

from functools import cached_property

from gridx.records import Record


class Outputs(Record):
    """The network gives one logit for each entry of these lists, in this order."""

    discloses: list[str]
    """Disclosure ids: the text gives what the disclosure requires."""
    discusses: list[str]
    """Disclosure ids: it does that, or is on the disclosure's subject."""
    topics: list[str]
    """Topic standards that the text is substantially about."""
    goals: list[str]

    @cached_property
    def columns(self) -> dict[tuple[str, str], int]:
        """By the list's name and the code."""
        keys = [(kind, code) for kind in type(self).model_fields for code in getattr(self, kind)]
        return {key: column for column, key in enumerate(keys)}
