"""Names reduced to a form in which they can be compared."""

import re
import unicodedata


def plain(text: str) -> str:
    """Lower-case words without accents, punctuation or "and"."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return " ".join(word for word in re.findall(r"\w+", letters) if word != "and")
