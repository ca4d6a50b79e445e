import csv
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import gridx
from examples.make_sample import make_sample
from gridx import locations
from gridx.cli.main import main
from tests.reports import GRIDX, link_folder
from tests.servers import real_ollama

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """A GRIDX_HOME without the user's models and thresholds. Converted encoders are slow to make, so are shared."""
    encoders = locations.home() / "encoders"
    encoders.mkdir(parents=True, exist_ok=True)
    folder = tmp_path_factory.mktemp("home")
    link_folder(folder / "encoders", encoders)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDX_HOME", str(folder))
        for name in ("GRIDX_STORE", "GRIDX_LLM", "OLLAMA_HOST"):
            patch.delenv(name, raising=False)
        yield folder


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the reference data is not beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def labeller():
    return gridx.Labeller()


@pytest.fixture(scope="session")
def sample_pdf(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.pdf"
    make_sample(path)
    return path


@pytest.fixture(scope="session")
def sample_store(tmp_path_factory, sample_pdf):
    """Shared by all tests, so never written to. The command makes it, so that tests with PyTorch load no FAISS."""
    path = tmp_path_factory.mktemp("stores") / "sample"
    subprocess.run([*GRIDX, "index", sample_pdf, "--store", path, "--no-validate"], check=True)
    return gridx.Store(path)


@pytest.fixture
def store(tmp_path, sample_store):
    return gridx.Store(shutil.copytree(sample_store.path, tmp_path / "store"))


@pytest.fixture(scope="session")
def run():
    return lambda *args, **options: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False, **options)


@pytest.fixture(scope="session")
def write_table():
    def write(path, header, rows, delimiter=","):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=delimiter).writerows([header, *rows])
        return path

    return write


@pytest.fixture(scope="session")
def ollama():
    return real_ollama()
