"""The `gridx` command: finds the subcommand, and turns errors into messages and exit codes."""

import gc
import io
import logging
import sys
from importlib import import_module
from typing import Any

import click

from gridx import missing_packages
from gridx.cli.terminal import Notices
from gridx.errors import GridxError, UsageError


class LazyGroup(click.Group):
    """A group whose commands, given as "module:name" under gridx.cli, are imported when they are called."""

    def __init__(self, *args: Any, sources: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sources = sources

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.sources)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.sources:
            return None
        module, command = self.sources[name].split(":")
        return getattr(import_module(f"gridx.cli.{module}"), command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            raise click.UsageError(str(error)) from error
        except ModuleNotFoundError as error:
            if not missing_packages.is_left_out(error):
                raise
            message = f"This command needs {error.name}, which is not installed. {missing_packages.REMEDY}"
            raise click.ClickException(message) from error
        except BrokenPipeError:
            raise
        except (GridxError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
    sources={
        "label": "label:label",
        "inspect": "inspect:inspect",
        "index": "indexing:index",
        "validate": "indexing:validate",
        "relabel": "indexing:relabel",
        "remove": "indexing:remove",
        "search": "browsing:search",
        "show": "browsing:show",
        "reports": "browsing:reports",
        "stats": "stats:stats",
        "audit": "audit:audit",
        "compare": "compare:compare",
        "figures": "figures:figures",
        "html": "html:html",
        "highlight": "highlight:highlight",
        "export": "export:export",
        "review": "review:review",
        "metadata": "metadata:metadata",
        "classify": "classify:classify",
        "claims": "claims:claims",
        "train": "main:train",
        "eval": "main:evaluate",
        "taxonomy": "taxonomy:taxonomy",
        "setup": "installation:setup",
        "doctor": "installation:doctor",
    },
)
@click.version_option(package_name="gridx")
def main() -> None:
    """Label sustainability reports with GRI disclosures and SDG targets, offline.

    \b
    Example:
      gridx index reports/
      gridx search "scope 1 emissions" --gri 305
    """
    # Imports and records are many small objects that all live on; collecting among them costs a tenth of a short run.
    gc.set_threshold(100_000)
    # Report text and file names have characters that a locale's own encoding may lack.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.getLogger("gridx").handlers = [Notices()]
    logging.getLogger("gridx").propagate = False


@click.group(
    cls=LazyGroup,
    sources={"labels": "train_labels:train_labels", "sdg": "classify:train_sdg", "claims": "claims:train_claims"},
)
def train() -> None:
    """Train a model.

    \b
    Example:
      gridx train sdg --store gridx-store --out sdg-model
    """


@click.group(
    "eval",
    cls=LazyGroup,
    sources={
        "goals": "eval_labels:goals",
        "standards": "eval_labels:standards",
        "disclosures": "eval_labels:disclosures",
        "locate": "eval_labels:locate",
        "off-topic": "eval_labels:off_topic",
        "judge": "eval_judge:judge",
        "sdg": "classify:eval_sdg",
        "claims": "claims:eval_claims",
    },
)
def evaluate() -> None:
    """Measure gridx on labelled data that you supply.

    \b
    Example:
      gridx eval goals benchmark.csv
    """
