#!/usr/bin/env bash
# Builds and tries the Windows app on Linux, under Wine 10 in a Debian 13 tree. Wine is not Windows.
#
#   sudo build_scripts/wine.sh [build] [check] [test]     all three by default
#   sudo build_scripts/wine.sh run COMMAND...             any command in the tree, with Wine and a screen ready
#
# Needs debootstrap, micromamba and pip. The tree is kept in WINE_TREE, and the packages land in dist/.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
tree=${WINE_TREE:-$root/build/wine}

export WINEARCH=win64 WINEPREFIX=/prefix WINEDEBUG=-all WINEPATH='Z:\py;Z:\py\Library\bin' LANG=C.UTF-8
export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=d;mscms=n;ucrtbase=n,b'

# --- Outside the tree

inside() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child bash -c '
        mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && rm -f "$0"/tmp/.X*-lock
        exec chroot "$0" env -u TMPDIR -C /project/main PATH=/usr/sbin:/usr/bin HOME=/root "$@"' "$tree" "$@" </dev/null
}

on_screen() {
    # The pipe gives Windows programs handles that they can write to; `exit` keeps xvfb-run from being process 1.
    inside bash -c 'xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" "$@"; exit $?' - "$@" 2>&1 | cat
}

set_up() {
    mkdir -p "$tree"
    [ -x "$tree/usr/bin/apt-get" ] || debootstrap --variant=minbase trixie "$tree"
    rm -rf "$tree/project/main"
    mkdir -p "$tree/project/main"
    git -C "$root" archive HEAD | tar -x -C "$tree/project/main"
    [ ! -d "$root/../shared" ] || cp -ru "$root/../shared" "$tree/project/"
    [ -x "$tree/usr/bin/makensis" ] || inside sh -c 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends wine wine64 xvfb xauth xdotool imagemagick fonts-dejavu-core \
        fonts-liberation gcc-mingw-w64-x86-64-win32 python3 nsis'
    if [ ! -e "$tree/py/python.exe" ]; then
        micromamba create --yes --quiet --prefix "$tree/py" --platform win-64 --channel conda-forge python=3.12 pip
        # The lower-case folder hides Lib, and Wine's WMI hangs Python's platform module.
        rm -rf "$tree/py/lib" "$tree/py/DLLs/_wmi.pyd"
    fi
    if ! cmp -s "$root/requirements.lock" "$tree/py/requirements.lock"; then
        # pip on Linux would read the lock's markers for Linux, so the Windows Python reads them.
        python3 -m pip install --quiet --upgrade --target "$tree/py/markers" packaging
        on_screen bash build_scripts/wine.sh _list_requirements
        python3 -m pip install --quiet --upgrade --no-deps --no-compile --only-binary :all: --platform win_amd64 \
            --python-version 3.12 --ignore-requires-python \
            --target "$tree/py/Lib/site-packages" --requirement "$tree/py/windows.txt"
        on_screen bash build_scripts/wine.sh _mend_wine
        cp "$root/requirements.lock" "$tree/py/"
    fi
}

# --- Inside the tree

_list_requirements() {
    wineboot --init
    wineserver --wait # it saves the registry only as it exits
    PYTHONPATH='Z:\py\markers' wine python -c '
from packaging.requirements import Requirement
for line in map(Requirement, open("requirements.lock").read().splitlines()):
    if not line.marker or line.marker.evaluate():
        print(f"{line.name}{line.specifier}")' | cat >/py/windows.txt
}

stand_in() { # LIBRARY USER: a LIBRARY whose every function that USER imports returns 0
    x86_64-w64-mingw32-objdump -p "/py/Lib/site-packages/PySide6/$2" |
        awk -v library="$1" '/DLL Name:/ { on = tolower($3) == library; next } /^$/ { on = 0 }
            on && !/vma:/ { print "__declspec(dllexport) long long " $NF "(void) { return 0; }" }' |
        x86_64-w64-mingw32-gcc -x c -shared -o "/prefix/drive_c/windows/system32/$1" -
}

_mend_wine() { # three libraries that Windows has and Wine lacks, in whole or in part
    stand_in icuuc.dll Qt6Core.dll
    stand_in mscms.dll plugins/platforms/qwindows.dll
    cp --remove-destination /py/ucrtbase.dll /prefix/drive_c/windows/system32/
}

_build() {
    wine python -m build_scripts.build --only freeze
    python3 -m build_scripts.build --only pack
    rm -rf /packages
    mkdir /packages
    cp dist/*windows* /packages/
}

_check() { # as a user: install, self-test, demo, double-click a workspace, uninstall
    local app=/prefix/drive_c/users/root/AppData/Local/Programs/EpiAge
    unset WINEPATH
    rm -rf "$app" /tmp/demo
    wine /packages/*-setup.exe /S
    cmp LICENSE "$app/LICENSE.txt"
    wine "$app/epiage-cli.exe" selftest
    wine "$app/epiage-cli.exe" demo --out 'Z:\tmp\demo\Labor Müller'
    cp '/tmp/demo/Labor Müller/demo.epiage' "$app/kept.epiage"
    # Wine's shell ignores the user's own associations, which Windows prefers. So they are copied to the machine's.
    wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f
    wine start 'Z:\tmp\demo\Labor Müller\demo.epiage'
    timeout 120 xdotool search --sync --onlyvisible --name 'demo.*EpiAge'
    sleep 10
    import -window root /packages/windows-window.png
    wineserver --kill
    wineserver --wait
    wine "$app/Uninstall.exe" /S
    wineserver --wait
    [ "$(ls "$app")" = kept.epiage ] || { echo "Uninstalling should leave the workspace and nothing else"; exit 1; }
    echo "The installed build passed."
}

_test() {
    WINEQT_QPA_PLATFORM=offscreen wine python -m pytest --numprocesses=2 --dist=loadfile -q
}

case ${1:-} in
_*) "$@" ;;
run)
    set_up
    on_screen "${@:2}"
    ;;
*)
    set_up
    [ $# -gt 0 ] || set -- build check test
    for step in "$@"; do
        on_screen bash build_scripts/wine.sh "_$step"
        if [ -d "$tree/packages" ]; then mkdir -p "$root/dist" && cp "$tree"/packages/* "$root/dist/"; fi
    done
    ;;
esac
