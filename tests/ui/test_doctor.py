"""`blocus doctor` and `blocus launcher`."""

import shlex
import subprocess
import sys

import pytest
from PIL import Image

from game.cli.launch import why_no_window
from tests.support import blocus


def test_a_sound_machine_gets_its_facts(home, native):
    report = blocus("doctor").stdout
    lines = dict(line.split(":", 1) for line in report.splitlines() if line[0] != " ")
    assert lines["Engine"].strip().startswith("native")
    assert (lines["Games"].strip(), "arcade 3." in lines["Libraries"]) == (str(home), True)
    assert float(lines["OpenGL"].split(",")[0]) >= 3.3
    assert not home.exists()


def test_each_thing_that_is_missing_gets_advice(home):
    home.write_text("a file where the folder should be")
    result = blocus("doctor", BLOCUS_BACKEND="python", DISPLAY="")
    assert result.returncode == 0
    for advice in ("Unset BLOCUS_BACKEND", "set BLOCUS_HOME", "blocus play --terminal"):
        assert advice in result.stdout


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_only_linux_is_advised_debian_s_packages(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert ("Debian" in why_no_window(ValueError("no context"))) == (platform == "linux")


def test_the_launcher_starts_the_game_has_its_icon_and_can_be_removed(tmp_path):
    share = {"XDG_DATA_HOME": str(tmp_path), "DISPLAY": ""}
    blocus("launcher", **share)
    text = (tmp_path / "applications" / "blocus.desktop").read_text(encoding="utf-8")
    entry = dict(line.split("=", 1) for line in text.splitlines()[1:])
    with Image.open(entry["Icon"]) as icon:
        assert icon.size == (256, 256)
    assert subprocess.check_output([*shlex.split(entry["Exec"]), "--version"]).startswith(b"blocus")
    blocus("launcher", "--remove", **share)
    assert not list(tmp_path.rglob("blocus.*"))
