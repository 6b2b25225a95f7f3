"""An installed Sitrep runs outside the checkout. Nothing is downloaded: its dependencies are this environment's."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
SOURCES = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
"""What the Docker image is built from."""
LINES = "/settings language language:ca\n/roll morale tv:4\n/mission brief mission:1\n"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)
    return next(source.glob("dist/*.whl"))


def from_git(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copy(ROOT / ".gitignore", source)
    who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Sources"]):
        run("git", *who, *step, cwd=source, env={k: v for k, v in os.environ.items() if not k.startswith("GIT_")})
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_wheel, from_git])
def test_it_runs_with_its_texts_fonts_and_migrations(package, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--no-cache-dir")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", installed, package(source))
    source.rename(tmp_path / "gone")

    # Without `site`, an editable install cannot lend it the checkout's files.
    paths = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    settings = {**os.environ, "PYTHONPATH": paths, "DATABASE_URL": "new.db", "TMPDIR": str(tmp_path)}
    script = ["-m", "bot"] if sys.platform == "win32" else [installed / "bin" / "sitrep"]
    output = run(sys.executable, "-S", *script, "console", "--json", input=LINES, cwd=tmp_path, env=settings)
    _language, roll, brief = (json.loads(line)["messages"] for line in output.splitlines())
    assert "Torna a tirar" in roll[0]["buttons"]
    assert any(Path(file).read_bytes().startswith(b"\x89PNG") for message in brief for file in message["files"])


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines())
    pins = {canonicalize_name(name): version for name, version in lines}
    for needs in (project["dependencies"], *project["optional-dependencies"].values()):
        for need in map(Requirement, needs):
            assert pins[canonicalize_name(need.name)] in need.specifier


def test_the_service_has_a_home_that_its_sandbox_does_not_hide():
    """With `ProtectHome`, PostgreSQL's driver fails on `~/.postgresql` under /home."""
    unit = (ROOT / "deploy" / "sitrep.service").read_text().splitlines()
    assert {"StateDirectory=sitrep", "Environment=HOME=/var/lib/sitrep"} <= set(unit)
