import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reports import GRIDX
from tests.servers import free_port

ROOT = Path(__file__).parents[2]


def faults(result):
    return {row["part"]: row["detail"] for row in json.loads(result.stdout) if not row["ok"]}


def test_doctor_passes_a_working_machine(run, ollama, sample_store):
    result = run(
        "doctor", "--store", sample_store.path, "--llm", ollama.model, "--host", ollama.host, "--format", "json"
    )
    assert (result.exit_code, faults(result)) == (0, {})


def test_doctor_gives_each_fault_its_remedy(run, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDX_HOME", str(tmp_path))
    result = run("doctor", "--store", tmp_path / "typo", "--host", f"127.0.0.1:{free_port()}", "--format", "json")
    found = faults(result)
    assert result.exit_code == 1
    assert "gridx setup" in found["encoder"] and "ollama serve" in found["ollama"] and "gridx index" in found["store"]
    assert list(tmp_path.iterdir()) == []


def test_after_setup_nothing_reaches_for_a_network(run, tmp_path, sample_pdf):
    """In a namespace with only loopback, while strace lists every connection that is attempted."""
    isolate = ["unshare", "--net", "--map-root-user"]
    if not all(map(shutil.which, ("unshare", "strace", "ip"))) or subprocess.run([*isolate, "true"]).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs network namespaces, ip and strace")
    assert run("setup", "--no-pull").exit_code == 0
    shutil.copy(sample_pdf, tmp_path / "a.pdf")
    steps = [
        "setup --no-pull",
        "index a.pdf",
        "label 'We saved water.'",
        "search water",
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


def test_the_wheel_works_outside_the_checkout(tmp_path, sample_pdf):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", *tmp_path.glob("*.whl")], check=True)
    script = (
        "import sys, gridx; from gridx.locations import INDEXES, PROMPTS\n"
        "print(INDEXES, (PROMPTS / 'judge.txt').exists(), gridx.Store('store').index(sys.argv[1])[0].status)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, sample_pdf], cwd=tmp_path, env=environment, text=True
    )
    assert printed.strip() == f"{tmp_path / 'site/gridx/indexes'} True indexed"
