#!/bin/sh
# Adds this folder's EpiAge to your applications menu, and makes it open .epiage files.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/epiage.desktop"
    printf 'Exec="%s/EpiAge" %%f\nIcon=%s/epiage.png\n' "$here" "$here"
} >"$data/applications/epiage.desktop"
cat >"$data/mime/packages/epiage.xml" <<'XML'
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-epiage"><comment>EpiAge workspace</comment><glob pattern="*.epiage"/></mime-type>
</mime-info>
XML
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "EpiAge Desktop is in your applications menu."
