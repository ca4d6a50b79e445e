import os
import subprocess

import pytest

from tests.reports import GRIDX


@pytest.fixture
def gridx_after(tmp_path):
    """Runs the command in `tmp_path`, with some code that it and each of its child processes run first."""

    def command(code, *arguments, **variables):
        (tmp_path / "site").mkdir(exist_ok=True)
        (tmp_path / "site/sitecustomize.py").write_text(code)
        paths = filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")])
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)} | variables
        return subprocess.run(
            [*GRIDX, *map(str, arguments)], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
        )

    return command
