import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from vttbridge.settings import Settings

ROOT = Path(__file__).parents[2]


def read(name):
    return (ROOT / name).read_text("utf-8")


def test_the_image_pins_each_dependency_to_a_version_that_is_allowed():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    needed = list(map(Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"]))
    pins = dict(line.split("==") for line in read("deploy/constraints.txt").splitlines() if "==" in line)
    assert pins.keys() == {one.name for one in needed}
    assert [one.name for one in needed if pins[one.name] not in one.specifier] == []


def test_the_manual_lists_every_setting():
    settings = {f"VTTBRIDGE_{name.upper()}" for name in vars(Settings(Path()))}
    assert set(re.findall(r"^\| `(VTTBRIDGE_\w+)`", read("docs/hosting.md"), re.MULTILINE)) == settings
