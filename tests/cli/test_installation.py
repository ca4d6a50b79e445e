import json
import os
import re
import shlex
import shutil
import subprocess
import tarfile
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import Mock

import pytest

import gridx
from tests.reports import GRIDX
from tests.servers import free_port


def details(result, ok):
    return {row["part"]: row["detail"] for row in json.loads(result.stdout) if row["ok"] == ok}


@pytest.fixture
def doctor(run):
    return lambda *arguments: run("doctor", "--host", f"127.0.0.1:{free_port()}", "--format", "json", *arguments)


def test_doctor_passes_a_working_machine(run, ollama, sample_store):
    result = run(
        "doctor", "--store", sample_store.path, "--llm", ollama.model, "--host", ollama.host, "--format", "json"
    )
    assert (result.exit_code, details(result, ok=False)) == (0, {})


def test_doctor_gives_each_fault_its_remedy(doctor, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path))
    result = doctor("--indexes", "mpnet", "--store", tmp_path / "typo")
    found = details(result, ok=False)
    assert result.exit_code == 1
    assert "`gridx setup --indexes mpnet`" in found["encoder"]
    assert "ollama serve" in found["ollama"] and "gridx index" in found["store"]
    assert list(tmp_path.iterdir()) == []


def test_the_default_needs_no_setup(doctor, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path))
    result = doctor()
    assert list(details(result, ok=False)) == ["ollama"]
    assert "`gridx setup`" in details(result, ok=True)["paper"]


def test_doctor_names_the_runtime_and_device_that_ran(doctor, monkeypatch):
    monkeypatch.setenv("GRIDX_RUNTIME", "onnx")
    assert details(doctor("--device", "mps"), ok=True)["runtime"] == "ONNX Runtime, f32, on cpu"


def test_doctor_finds_a_runtime_that_fails_only_on_bulk_work(doctor, monkeypatch):
    if not find_spec("openvino"):
        pytest.skip("OpenVINO is for x86-64")
    monkeypatch.delenv("GRIDX_RUNTIME", raising=False)
    monkeypatch.setattr("gridx.models.openvino_runtime.OpenVinoRuntime.run", Mock(side_effect=RuntimeError("no AVX")))
    assert "(no AVX). Try GRIDX_RUNTIME=onnx" in details(doctor(), ok=False)["runtime"]


def test_doctor_does_not_upgrade_a_store(doctor, tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "store/release_f3244e8/store.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    gridx.Installation().setup()
    assert "format 1" in details(doctor("--store", tmp_path / "store"), ok=True)["store"]
    assert json.loads((tmp_path / "store/gridx.json").read_text())["format"] == 1


def test_after_setup_nothing_reaches_for_a_network(run, tmp_path, sample_pdf):
    """In a namespace with only loopback, while strace lists every connection that is attempted."""
    isolate = ["unshare", "--net", "--map-root-user"]
    if not all(map(shutil.which, ("unshare", "strace", "ip"))) or subprocess.run([*isolate, "true"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs network namespaces, ip and strace")
    assert run("setup", "--no-pull", "--indexes", "multilingual").exit_code == 0
    shutil.copy(sample_pdf, tmp_path / "a.pdf")
    steps = [
        "setup --no-pull --indexes multilingual",
        "index a.pdf",
        "label 'We saved water.'",
        "label 'We saved water.' --method paper",
        "label 'Wir haben Wasser gespart.' --indexes multilingual",
        "search water",
        "claims",
        "html --out a.html",
        "train sdg --out model",
        "classify --model model water",
    ]
    script = " && ".join(["ip link set lo up", *(f"{shlex.join(GRIDX)} {step}" for step in steps)])
    trace = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=connect", "--output=trace"]
    # OpenVINO keeps quiet under CI, which would hide its reporting from this test.
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    done = subprocess.run(
        [*isolate, *trace, "sh", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert set(re.findall(r"_port=htons\((\d+)\)", (tmp_path / "trace").read_text())) == {"11434"}
