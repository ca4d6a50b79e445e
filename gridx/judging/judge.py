"""The judge: anything that can say how likely a prompt's answer is Yes."""

from typing import Protocol

from gridx.fingerprints import fingerprint
from gridx.judging.thresholds import saved_threshold
from gridx.models.ollama import DEFAULT_MODEL, OPTIONS, Ollama


class Judge(Protocol):
    @property
    def name(self) -> str:
        """Shown beside its verdicts."""

    @property
    def identity(self) -> str:
        """Changes whenever its answers could, since they are cached under it."""

    @property
    def threshold(self) -> float:
        """The P(Yes) from which a triple is accepted."""

    @property
    def concurrency(self) -> int:
        """How many prompts it is given at once."""

    def p_yes(self, prompt: str) -> float | None:
        """The probability of Yes, or None when the reply cannot be read."""


class OllamaJudge:
    """A model on an Ollama server as the judge. Nothing is contacted until it is first used.

    `host` defaults to OLLAMA_HOST, then to this machine. `threshold` defaults to the one that `gridx eval judge`
    found for the model, then to 0.5. Raise `concurrency` only up to the server's OLLAMA_NUM_PARALLEL.
    """

    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        host: str | None = None,
        *,
        threshold: float | None = None,
        concurrency: int = 1,
        timeout: float = 300,
        allow_cloud: bool = False,
    ) -> None:
        self.name = model
        self.concurrency = concurrency
        self._threshold = threshold
        self._ollama = Ollama(model, host, allow_cloud=allow_cloud, timeout=timeout)

    @property
    def identity(self) -> str:
        return fingerprint(self._ollama.digest, OPTIONS)

    @property
    def threshold(self) -> float:
        return saved_threshold(self.identity) if self._threshold is None else self._threshold

    def p_yes(self, prompt: str) -> float | None:
        return self._ollama.yes_probability("", prompt)

    def pull(self) -> None:
        """Have the server download the model, unless it has it."""
        self._ollama.pull()
