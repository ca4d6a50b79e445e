"""Installs gridx in .venv, and runs its demo or its tests. It needs only Python, on Linux, macOS or Windows.

python scripts/run.py demo               all that runs without PyTorch; then indexes and searches a sample report
python scripts/run.py install [EXTRA]..  everything, and the extras `train`, `ray` or `dev` if named
python scripts/run.py test [ARGUMENT]..  everything and `dev`; then pytest with the arguments, such as --quick

CUDA's libraries come only where there is an NVIDIA driver. GRIDX_CUDA=1 or 0 overrules that.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SITE_PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/python*/site-packages"
ON_LINUX = sys.platform == "linux"

NEED_TORCH = {"torch", "sentence-transformers", "onnx"}
# On Linux, PyPI's PyTorch is the CUDA build.
CPU_TORCH, CPU_TORCH_INDEX = "torch==2.13.0+cpu", "https://download.pytorch.org/whl/cpu"


def requirements(project: dict, extras: list[str], *, whole: bool, faiss_gpu: bool) -> list[str]:
    """The project's dependencies. pip cannot leave one out or swap it, so it is given them one by one."""
    lines = list(project["dependencies"])
    for extra in extras:
        if extra not in project["optional-dependencies"]:
            sys.exit(f"{extra}: gridx has no such extra. Give {', '.join(project['optional-dependencies'])}.")
        for line in project["optional-dependencies"][extra]:
            own = re.fullmatch(r"gridx\[(.*)\]", line)
            lines += requirements(project, own[1].split(","), whole=whole, faiss_gpu=True) if own else [line]
    if not faiss_gpu:
        lines = [line.replace("faiss-gpu", "faiss-cpu") for line in lines]
    return [line for line in dict.fromkeys(lines) if whole or re.split(r"[^\w-]", line)[0] not in NEED_TORCH]


def install(extras: list[str], *, whole: bool = True) -> None:
    import tomllib

    source = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    cuda = whole and wants_cuda()
    # Both builds of FAISS write to one folder, and the GPU's also runs without one.
    faiss_gpu = ON_LINUX and (cuda or is_installed("faiss-gpu"))
    wanted = requirements(tomllib.loads(source)["project"], extras, whole=whole, faiss_gpu=faiss_gpu)
    # With this, a second run is quick and needs no network.
    done = ENVIRONMENT / f"gridx-{hashlib.sha256(repr((str(ROOT), source, wanted)).encode()).hexdigest()[:16]}.done"
    if done.exists():
        return
    print(f"Installing into {ENVIRONMENT}.", file=sys.stderr)
    if not is_installed("pip") and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
        sys.exit(1)
    if faiss_gpu and is_installed("faiss-cpu"):
        python("-m", "pip", "uninstall", "--quiet", "--yes", "faiss-cpu")
    if whole and not cuda and ON_LINUX and not is_installed("torch"):
        install_cpu_torch()
    if not (pip_install("--only-binary", ":all:", *wanted) and pip_install("--no-deps", "--editable", ROOT)):
        sys.exit("pip failed, as it says above. docs/installation.md lists the platforms that gridx installs on.")
    link_checkout_in_ascii()
    done.touch()


def link_checkout_in_ascii() -> None:
    """pip's link is in UTF-8, but Python 3.11 reads it in Windows' code page, and loses a path such as C:/Users/Zoë."""
    for link in ENVIRONMENT.glob(f"{SITE_PACKAGES}/*gridx.pth"):
        if not link.read_bytes().isascii():
            link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def install_cpu_torch() -> None:
    """From pip's own sources if they have it, as a company's mirror may, and else from PyTorch's."""
    if not (
        pip_install("--no-deps", CPU_TORCH, stderr=subprocess.DEVNULL)
        or pip_install("--no-deps", CPU_TORCH, "--index-url", CPU_TORCH_INDEX)
    ):
        sys.exit("PyTorch's CPU build could not be fetched. With GRIDX_CUDA=1, PyPI's is used: it takes several GB.")


def wants_cuda() -> bool:
    return os.environ.get("GRIDX_CUDA", "1" if shutil.which("nvidia-smi") else "0") == "1"


def is_installed(package: str) -> bool:
    return any(ENVIRONMENT.glob(f"{SITE_PACKAGES}/{package.replace('-', '_')}-*.dist-info"))


def pip_install(*arguments: str | Path, stderr: int | None = None) -> bool:
    # Python compiles the few modules that are used, unless it has been told not to.
    compiling = "--compile" if sys.dont_write_bytecode else "--no-compile"
    options = ["--quiet", "--disable-pip-version-check", "--no-warn-conflicts", compiling]
    return subprocess.call([PYTHON, "-m", "pip", "install", *options, *arguments], stderr=stderr) == 0


def python(*arguments: str, **variables: str) -> None:
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT, env=os.environ | variables):
        sys.exit(status)


def demo() -> None:
    install([], whole=False)
    python("examples/make_sample.py", "examples/sample.pdf")
    python("-m", "gridx", "index", "examples/sample.pdf")
    python("-m", "gridx", "search", "scope 1 emissions", "--limit", "3")


def test(arguments: list[str]) -> None:
    install(["dev"])
    if "--quick" not in arguments:
        python("-m", "gridx", "setup", "--no-pull")
    # PyTorch and FAISS crash together on macOS, so the whole suite runs in two parts.
    for chosen in [arguments] if arguments else [["--torch=without"], ["--torch=with"]]:
        # One thread each, or the two workers' thread pools would spin against each other.
        python("-m", "pytest", "--numprocesses", "2", "--dist", "loadfile", *chosen, OMP_NUM_THREADS="1")


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gridx needs Python 3.11 or later.")
    command, *rest = sys.argv[1:] or [""]
    if command == "demo" and not rest:
        demo()
    elif command == "install":
        install(rest)
    elif command == "test":
        test(rest)
    else:
        sys.exit(__doc__)
