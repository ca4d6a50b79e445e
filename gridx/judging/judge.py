"""The judge: anything that can say how likely a prompt's answer is Yes."""

import logging
from typing import Literal, Protocol

from gridx.errors import UsageError
from gridx.fingerprints import fingerprint
from gridx.judging.calibration import Calibration, saved_calibration
from gridx.judging.rules import Rules
from gridx.models.ollama import DEFAULT_MODEL, OPTIONS, LlmUnavailableError, Ollama

TRIAL_PROMPT = "Is water wet? Answer with one word, Yes or No."
_REPLY_TOKENS = 80


class Judge(Protocol):
    """To give reasons it also needs a method `reply(prompt)` that returns text."""

    @property
    def name(self) -> str:
        """Shown beside its verdicts."""

    @property
    def identity(self) -> str:
        """Changes whenever its answers could, since they are cached under it."""

    @property
    def threshold(self) -> float:
        """The P(Yes) from which a label is accepted, until `evaluate` has calibrated the judge."""

    @property
    def concurrency(self) -> int:
        """How many prompts it is given at once."""

    def p_yes(self, prompt: str) -> float | None:
        """The probability of Yes, or None when the reply cannot be read."""


class OllamaJudge:
    """A model on an Ollama server as the judge. Nothing is contacted until it is first used.

    `host` defaults to OLLAMA_HOST, then to this machine. With a `threshold`, P(Yes) alone decides the labels that
    are asked about, and a store keeps that choice; "calibrated" goes back to what `gridx eval judge` measured.
    Raise `concurrency` only up to the server's OLLAMA_NUM_PARALLEL.
    """

    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        host: str | None = None,
        *,
        threshold: float | Literal["calibrated"] | None = None,
        concurrency: int = 1,
        timeout: float = 300,
        allow_cloud: bool = False,
    ) -> None:
        if threshold not in (None, "calibrated") and (isinstance(threshold, str) or not 0 <= (threshold or 0) <= 1):
            raise UsageError(f"{threshold!r} is no threshold. Give a number from 0 to 1, or calibrated.")
        self.name = model
        self.concurrency = concurrency
        self._chosen = threshold
        self._ollama = Ollama(model, host, allow_cloud=allow_cloud, timeout=timeout)
        self._has_answered = False

    @property
    def identity(self) -> str:
        return fingerprint(self._ollama.digest, OPTIONS)

    @property
    def threshold(self) -> float:
        if self._chosen is None or isinstance(self._chosen, str):
            return (saved_calibration(self.identity) or Calibration()).threshold
        return self._chosen

    def p_yes(self, prompt: str) -> float | None:
        return self._ollama.yes_probability("", prompt)

    def reply(self, prompt: str) -> str:
        return self._ollama.text("", prompt, _REPLY_TOKENS)

    def pull(self) -> None:
        """Have the server download the model, unless it has it."""
        self._ollama.pull()


def require_answers(judge: Judge) -> None:
    """Refuse a model whose replies cannot be read, a server that is too old, or a machine with too little memory."""
    if not isinstance(judge, OllamaJudge) or judge._has_answered:
        return
    if judge.p_yes(TRIAL_PROMPT) is None:
        raise LlmUnavailableError(
            f"{judge.name} does not begin its reply with Yes or No, so it cannot judge. A thinking model that cannot "
            f"turn its thinking off does this. Choose another with --llm, such as {DEFAULT_MODEL}."
        )
    judge._has_answered = True


def rules_with(judge: Judge, held: Rules | None = None) -> Rules:
    """The rules that a store holds, with what this judge's caller chose and what this machine measured of it."""
    identity, held = judge.identity, held or Rules()
    thresholds, calibrations = dict(held.thresholds), dict(held.calibrations)
    measured = saved_calibration(identity)
    if measured and (measured.helps is not None or identity not in calibrations):
        calibrations[identity] = measured
    if isinstance(judge, OllamaJudge):
        chosen = judge._chosen
    else:
        chosen = "calibrated" if measured and measured.helps is not None else judge.threshold
    if chosen == "calibrated":
        thresholds.pop(identity, None)
    elif chosen is not None:
        thresholds[identity] = float(chosen)
    return Rules(thresholds, calibrations)


def is_available(judge: Judge, then: str, *, asked_anyway: bool = False) -> bool:
    """Whether the judge can be used. If not, one notice says how to fix that, and `then` what happens meanwhile.

    A model that has no say is loaded and tried only if it will be `asked_anyway`.
    """
    try:
        if rules_with(judge).has_say(judge.identity) or asked_anyway:
            require_answers(judge)
    except LlmUnavailableError as error:
        logging.getLogger(__name__).warning("%s %s", error, then)
        return False
    return True


def standing(judge: Judge, rules: Rules) -> str:
    """What the judge's answers count for, as a sentence."""
    calibration = rules.calibrations.get(judge.identity) or Calibration()
    if judge.identity in rules.thresholds:
        return f"{judge.name} accepts doubtful labels from P(Yes) = {rules.thresholds[judge.identity]:.3f}."
    if calibration.helps:
        return f"{judge.name} beat no judge, so its P(Yes) is weighed with the confidence of doubtful labels."
    if calibration.helps is None:
        return (
            f"{judge.name} has not been measured, so confidence alone gives the verdicts. "
            f"Run `gridx eval judge --llm {judge.name}` once to see whether it helps."
        )
    return f"{judge.name} did not beat no judge, so it rejects nothing: confidence alone gives the verdicts."


def describe(judge: Judge) -> str:
    """What `gridx doctor` says of a judge, once it has answered a question."""
    require_answers(judge)
    return f"{standing(judge, rules_with(judge))} ({judge.identity[:8]})"
