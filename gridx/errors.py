"""The errors that a user can act on. Each message names the input, the cause and the remedy."""


class GridxError(Exception):
    """Some input or service failed. The command line prints the message and exits 1."""


class UsageError(GridxError, ValueError):
    """An argument is wrong, such as an unknown code. The command line exits 2."""


class UnreadableReportError(GridxError):
    """A file yields no paragraphs. `status` is the word that `gridx reports` lists for it."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self) -> str:
        return self.message
