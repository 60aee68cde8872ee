"""What run.py does about LightGBM's system libraries, on mocks of Windows and macOS."""

from types import SimpleNamespace

import pytest

from build_scripts import run

VISUAL_CPP = {"msvcp140.dll", "vcomp140.dll", "vcruntime140.dll", "vcruntime140_1.dll"}
HOMEBREW_LIBOMP = "/opt/homebrew/opt/libomp/lib/libomp.dylib"
WINGET = ["winget", "install", "--exact", "--id", "Microsoft.VCRedist.2015+.x64"]


@pytest.fixture
def computer(monkeypatch):
    """Makes a computer on which any command installs `installs`. Gives the list of the commands run."""

    def make(platform, libraries=(), programs=(), installs=()):
        present = set(libraries)
        commands = []

        def run_command(command, **_options):
            commands.append(list(command))
            present.update(installs)
            return SimpleNamespace(returncode=0)

        monkeypatch.setattr(run, "sys", SimpleNamespace(platform=platform, version_info=(3, 11), exit=run.sys.exit))
        monkeypatch.setattr(run, "shutil", SimpleNamespace(which=lambda program: program in programs))
        monkeypatch.setattr(run, "subprocess", SimpleNamespace(run=run_command))
        monkeypatch.setattr(run, "can_load", lambda library: library in present)
        monkeypatch.setattr(run, "install_python_packages", lambda: None)
        return commands

    return make


def test_windows_with_the_runtime_installs_nothing(computer):
    commands = computer("win32", libraries=VISUAL_CPP, programs=["winget"])
    run.install_system_libraries("app")
    assert commands == []


@pytest.mark.parametrize("missing", sorted(VISUAL_CPP))
def test_windows_lacking_any_part_of_the_runtime_installs_it(computer, missing):
    commands = computer("win32", libraries=VISUAL_CPP - {missing}, programs=["winget"], installs=VISUAL_CPP)
    run.install_system_libraries("app")
    assert commands == [WINGET]


def test_windows_without_winget_stops_before_the_app_and_says_what_to_install(computer):
    commands = computer("win32")
    with pytest.raises(SystemExit, match=r"Visual C\+\+ Redistributable"):
        run.main("app")
    assert commands == []


def test_windows_stops_if_the_install_is_declined(computer):
    commands = computer("win32", programs=["winget"])
    with pytest.raises(SystemExit, match=r"vc_redist\.x64\.exe"):
        run.main("app")
    assert commands == [WINGET]


@pytest.mark.parametrize("libomp", [HOMEBREW_LIBOMP, "/opt/local/lib/libomp/libomp.dylib"])
def test_macos_with_libomp_installs_nothing(computer, libomp):
    commands = computer("darwin", libraries=[libomp], programs=["brew"])
    run.install_system_libraries("app")
    assert commands == []


def test_macos_installs_libomp_and_then_opens_the_app(computer):
    commands = computer("darwin", programs=["brew"], installs=[HOMEBREW_LIBOMP])
    run.main("app")
    assert commands == [["brew", "install", "libomp"], [run.BIN / "python", "-m", "epiage_desktop"]]


@pytest.mark.parametrize("programs", [[], ["brew"]], ids=["no Homebrew", "Homebrew fails"])
def test_macos_that_cannot_get_libomp_stops_and_says_what_to_install(computer, programs):
    computer("darwin", programs=programs)
    with pytest.raises(SystemExit, match="brew install libomp"):
        run.main("app")


def test_a_library_that_does_not_exist_cannot_be_loaded():
    assert not run.can_load("libmade-up.so.0")
