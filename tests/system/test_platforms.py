"""The pinned dependencies install on every system that the manual names, and `make` refuses the others clearly."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(
    "platform", ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
)
def test_every_dependency_has_a_wheel(platform, python):
    pytest.importorskip("uv")
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--constraint", "constraints.txt"]
    command += ["--python-platform", platform, "--python-version", python, "--only-binary", ":all:"]
    macos = "14.0" if python == "3.14" else "13.0"
    environment = os.environ | {
        "MACOSX_DEPLOYMENT_TARGET": macos,
        "UV_SYSTEM_CERTS": "1",
        "UV_PYTHON_DOWNLOADS": "never",
    }
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def set_up(tmp_path):
    """On a system that has only these programs, each a line of shell."""

    def set_up(**programs):
        (folder := tmp_path / "bin").mkdir()
        for name in ("awk", "cut", "rm"):
            (folder / name).symlink_to(shutil.which(name))
        for name, line in ({"uname": system("Linux", "x86_64"), "getconf": "echo glibc 2.36"} | programs).items():
            (path := folder / name.replace("_3", "3.")).write_text(f"#!/bin/sh\n{line}\n")
            path.chmod(0o700)
        script = ROOT / "scripts" / "environment.sh"
        return subprocess.run([script], cwd=tmp_path, env={"PATH": str(folder)}, capture_output=True, text=True)

    return set_up


def system(name, machine):
    return f'[ "$1" = -m ] && echo {machine} || echo {name}'


@pytest.mark.parametrize(
    ("programs", "cause"),
    [
        ({"getconf": "exit 1"}, "Alpine"),
        ({"getconf": "echo glibc 2.17"}, "glibc 2.28"),
        ({"uname": system("Darwin", "x86_64")}, "Intel Mac"),
        ({"uname": system("Darwin", "arm64"), "sw_vers": "echo 12.7"}, "macOS 13"),
        ({"python3": "exit 1"}, "3.11 to 3.14"),
    ],
)
def test_another_system_is_refused_in_one_sentence(set_up, programs, cause):
    done = set_up(**programs)
    [sentence] = done.stderr.splitlines()
    assert (done.returncode, cause in sentence) == (1, True)


def test_a_supported_python_is_taken_before_the_default_one(set_up, tmp_path):
    assert set_up(python3="exit 1", python_312=f'exec {sys.executable} "$@"').returncode == 0
    assert (tmp_path / ".venv" / "bin" / "pip").exists()


def test_uv_fetches_python_where_there_is_none(set_up):
    assert "--python 3.13" in set_up(uv='echo "$@"').stdout
