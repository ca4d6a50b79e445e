"""The prompts in prompts/, which are Jinja templates."""

import json
import re
from functools import cache
from typing import Any

from gridx.locations import PROMPTS


def render(name: str, **values: object) -> str:
    """Fill prompts/NAME.txt. There `|tojson` or `|quote` marks a user's text, so that it reads as data."""
    return _environment().get_template(f"{name}.txt").render(values).strip()


def _quoted(value: object) -> str:
    return _without_control_tokens(json.dumps(value, ensure_ascii=False))


def _block_quote(text: str) -> str:
    """Keeps a table's rows on their lines, which JSON would not."""
    return "\n".join(f"> {line}" for line in _without_control_tokens(text).splitlines())


def _without_control_tokens(text: str) -> str:
    """A chat model's <|im_end|> or <end_of_turn> would end the message from inside the quotes."""
    return re.sub(r"<(?=\||/?[a-z_]+>)", "< ", text).replace("|>", "| >")


@cache
def _environment() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PROMPTS), undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    environment.filters.update(tojson=_quoted, quote=_block_quote)
    return environment
