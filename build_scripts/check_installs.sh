#!/usr/bin/env bash
# Runs the self-test away from the checkout: the frozen Linux build, a wheel, and an install from a git URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export EPIAGE_HOME=$scratch/home

echo "== The frozen build, moved, with no Python on the path"
mkdir "Labor Müller"
tar -xzf "$root"/dist/EpiAge-*-linux-*.tar.gz -C "Labor Müller"
app="$scratch/Labor Müller/EpiAge"
cmp "$root/LICENSE" "$app/LICENSE.txt"
test -s "$app/THIRD-PARTY-NOTICES.txt"
alone=(env -i PATH=/nonexistent HOME="$scratch" EPIAGE_HOME="$EPIAGE_HOME")
"${alone[@]}" "$app/epiage-cli" selftest
"${alone[@]}" "$app/epiage-cli" demo --out demo
"${alone[@]}" "$app/epiage-cli" verify demo/demo.epiage
# The window must still be open when the time is up.
status=0
timeout --signal=KILL 8 "${alone[@]}" QT_QPA_PLATFORM=offscreen "$app/EpiAge" demo/demo.epiage || status=$?
[ "$status" = 137 ] || { echo "The window exited with status $status"; exit 1; }

"$python" -m pip wheel --quiet --no-deps --wheel-dir wheel "$root"
for source in wheel/*.whl "git+file://$root"; do
    echo "== Installed from $source"
    rm -rf site
    "$python" -m pip install --quiet --no-deps --target site "$source"
    cmp "$root/LICENSE" site/epiage_desktop-*.dist-info/licenses/LICENSE
    PYTHONPATH=site "$python" -c 'import epiage_desktop.bundled as b; assert "_bundled" in b.bundled().parts'
    PYTHONPATH=site site/bin/epiage selftest | tail -n 1
done
