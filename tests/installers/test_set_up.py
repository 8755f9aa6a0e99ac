import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installers import environment, system_packages
from installers.shell import Failure, run


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    project = tomllib.loads(environment.PYPROJECT.read_text("utf-8"))["project"]
    lines = [line for line in environment.LOCK.read_text().splitlines() if not line.startswith("#")]
    pins = [Requirement(line) for line in lines]
    for extra in [project["dependencies"], *project["optional-dependencies"].values()]:
        for wanted in map(Requirement, extra):
            versions = [
                str(pin.specifier).removeprefix("==")
                for pin in pins
                if pin.name == canonicalize_name(wanted.name)
            ]
            assert versions, f"{wanted.name} is not in {environment.LOCK.name}"
            assert all(version in wanted.specifier for version in versions)


def test_the_pins_name_no_download_address():
    assert "://" not in environment.LOCK.read_text()


@pytest.fixture
def without_apt(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_without_apt_a_missing_qt_library_is_named(without_apt, monkeypatch):
    monkeypatch.setattr(system_packages, "QT_LIBRARIES", {"libabsent.so.1": "libabsent1"})
    with pytest.raises(Failure, match=r"(?s)lacks: libabsent\.so\.1.*apt-get install libabsent1"):
        system_packages.provide_for_qt()


def test_a_missing_desktop_library_is_only_a_warning(without_apt, monkeypatch, capsys):
    monkeypatch.setattr(system_packages, "QT_LIBRARIES", {})
    monkeypatch.setattr(system_packages, "DESKTOP_LIBRARIES", {"libabsent.so.1": "libabsent1"})
    system_packages.provide_for_qt()
    assert "libabsent.so.1" in capsys.readouterr().err


def test_an_absent_program_is_named():
    with pytest.raises(Failure, match="no-such-program is needed"):
        run("no-such-program")


@pytest.fixture
def installs(monkeypatch, tmp_path):
    """What pip would have been asked for, in an environment that already exists."""
    asked = []
    lock = tmp_path / "constraints.txt"
    lock.write_text("pytest==1\n")
    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "LOCK", lock)
    monkeypatch.setattr(environment, "_runs", lambda *_: True)
    monkeypatch.setattr(environment, "_install", asked.append)
    monkeypatch.setattr(system_packages, "provide_for_qt", lambda: None)
    return asked


def test_later_starts_install_nothing(installs):
    environment.prepare("lint")
    environment.prepare("lint")
    environment.prepare()
    assert installs == [".[lint]"]


def test_changed_pins_are_installed(installs):
    environment.prepare()
    environment.LOCK.write_text("pytest==2\n")
    environment.prepare()
    assert installs == [".", "."]
