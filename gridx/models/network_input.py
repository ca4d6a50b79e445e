"""How a text is spelled for the labelling network, in training and in use."""

import re

LINE_MARK = "¶"
# Years and GRI codes mean something. Any other long number is just a quantity, and would take several tokens.
_QUANTITY = re.compile(r"(?<![\w.,-])(?!(?:19|20)\d\d(?![.,]?\d)|\d{3}-\d|0+[.,]0+\b)\d(?:[\d.,'’]+\d)(?!\w)")


def spelled(text: str) -> str:
    """With quantities as one token, and line ends as a mark, since tokenizers drop them."""
    return _QUANTITY.sub("500", text.replace(LINE_MARK, " ")).replace("\n", f" {LINE_MARK} ")
