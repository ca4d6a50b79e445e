"""The words of `words.toml` as patterns, and the language that a text is in."""

import re
import tomllib
from collections import Counter
from importlib.resources import files

_WORDS: dict[str, dict[str, str]] = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_COMMON = {language: listed.split("|") for language, listed in _WORDS["common"].items()}
COMMON_WORDS = frozenset(word for listed in _COMMON.values() for word in listed)

# Japanese comes before Chinese, whose characters it also uses, and Ukrainian before Russian.
_SCRIPTS = {
    "ja": ("぀-ヿ", 0.1), "zh": ("一-鿿", 0.2), "ko": ("가-힯", 0.2), "uk": ("іїє", 0.02), "ru": ("а-я", 0.4),
    "el": ("α-ω", 0.4), "ar": ("ء-ي", 0.4), "he": ("א-ת", 0.4), "th": ("ก-๛", 0.4),
}  # fmt: skip
_COMMON_SHARE = 0.08


def words(*meanings: str) -> str:
    """A group that matches any language's words for these meanings."""
    return f"(?:{'|'.join(pattern for meaning in meanings for pattern in _WORDS[meaning].values())})"


def whole_words(*meanings: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d]){words(*meanings)}(?![^\W\d])", re.IGNORECASE)


def language_of(text: str) -> str | None:
    """ISO 639-1, or none if too few of its words are known."""
    for language, (letters, share) in _SCRIPTS.items():
        if len(re.findall(f"[{letters}]", text)) > share * len(text):
            return language
    counts = Counter(re.findall(r"[^\W\d]+", text.lower()))
    found = {language: sum(counts[word] for word in listed) for language, listed in _COMMON.items()}
    best = max(found, key=found.__getitem__)
    return best if found[best] > max(1, _COMMON_SHARE * counts.total()) else None
