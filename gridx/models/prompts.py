"""The prompts in prompts/, which are Jinja templates."""

import json
from functools import cache
from typing import Any

from gridx.locations import PROMPTS


def render(name: str, **values: object) -> str:
    """Fill prompts/NAME.txt. There `|tojson` quotes a user's text, so that it reads as data."""
    return _environment().get_template(f"{name}.txt").render(values).strip()


def _quoted(value: object) -> str:
    # A chat model's control tokens, such as <|im_end|>, would end the message from inside the quotes.
    return json.dumps(value, ensure_ascii=False).replace("<|", "< |").replace("|>", "| >")


@cache
def _environment() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PROMPTS), undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    environment.filters["tojson"] = _quoted
    return environment
