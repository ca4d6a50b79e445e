import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from scripts import run as script

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_is_small_and_holds_only_the_product(wheel):
    assert wheel.stat().st_size < 60_000_000
    with zipfile.ZipFile(wheel) as archive:
        outside = [name for name in archive.namelist() if not name.startswith("gridx/")]
    assert all(".dist-info/" in name for name in outside)
    assert any(name.endswith("/LICENSE") for name in outside)


def test_the_wheel_works_outside_the_checkout(tmp_path, wheel, sample_pdf):
    subprocess.run([*PIP, "install", "--no-deps", "--no-compile", "--target", tmp_path / "site", wheel], check=True)
    program = (
        "import sys, gridx; from gridx.locations import INDEXES, PROMPTS\n"
        "print(INDEXES, (PROMPTS / 'judge.txt').exists(), gridx.Store('store').index(sys.argv[1])[0].status)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output(
        [sys.executable, "-c", program, sample_pdf], cwd=tmp_path, env=environment, text=True
    )
    assert printed.strip() == f"{tmp_path / 'site/gridx/indexes'} True indexed"


def test_a_checkout_has_the_same_bytes_on_windows(tmp_path):
    """Stores record the hashes of these files, and Git for Windows converts line endings unless it is told not to."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and a clone")
    hashed = ["indexes/networks/english/weights.json", "prompts/judge_role.txt"]
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path.as_posix()}/"]
    subprocess.run([*checkout, *hashed], cwd=ROOT, check=True)
    assert not [name for name in hashed if b"\r" in (tmp_path / name).read_bytes()]


@pytest.fixture
def pip_calls(tmp_path, monkeypatch):
    """What `scripts/run.py` asks of pip on Linux, in an environment that holds some packages."""

    def install(*, gpu, whole=True, holding=(), refused=lambda call: False):
        calls = []
        monkeypatch.setenv("GRIDX_CUDA", str(int(gpu)))
        monkeypatch.setattr(script, "ENVIRONMENT", tmp_path)
        monkeypatch.setattr(script, "ON_LINUX", True)
        monkeypatch.setattr(script, "is_installed", {"pip", *holding}.__contains__)
        monkeypatch.setattr(
            script.subprocess,
            "call",
            lambda call, **_: calls.append(" ".join(map(str, call[3:]))) or refused(calls[-1]),
        )
        script.install(["dev"] if whole else [], whole=whole)
        return calls

    return install


def test_the_demo_brings_no_torch_and_no_cuda_even_with_a_gpu(pip_calls):
    asked = " ".join(pip_calls(gpu=True, whole=False)).split()
    names = {word.partition(">")[0] for word in asked}
    assert {"faiss-cpu", "onnxruntime"} <= names
    assert not names & {"faiss-gpu", "torch", "sentence-transformers", script.CPU_TORCH}


def test_without_a_gpu_the_cpu_builds_come_and_a_second_run_installs_nothing(pip_calls):
    torch, rest, _ = pip_calls(gpu=False)
    assert torch.endswith("+cpu")
    assert "sentence-transformers" in rest and "torch-geometric" in rest and "faiss-gpu" not in rest
    assert pip_calls(gpu=False) == []


def test_a_checkout_with_accents_in_its_path_is_found_in_any_code_page(tmp_path, monkeypatch):
    root = tmp_path / "Zoë Łącka"
    link = root / ".venv" / script.SITE_PACKAGES.replace("*", "3.11") / "_editable_impl_gridx.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(script, "ROOT", root)
    monkeypatch.setattr(script, "ENVIRONMENT", root / ".venv")
    script.link_checkout_in_ascii()
    assert (link.parent / link.read_text(encoding="ascii")).resolve() == root.resolve()


def test_pytorchs_index_is_asked_only_for_the_build_that_pip_cannot_find(pip_calls):
    calls = pip_calls(gpu=False, refused=lambda call: call.endswith("+cpu"))
    assert [script.CPU_TORCH_INDEX in call for call in calls] == [False, True, False, False]


def test_with_a_gpu_its_faiss_replaces_the_demos(pip_calls):
    removal, rest, _ = pip_calls(gpu=True, holding=["faiss-cpu"])
    assert removal.startswith("uninstall") and removal.endswith("faiss-cpu")
    assert "faiss-gpu" in rest and "+cpu" not in rest
