#!/usr/bin/env bash
# Builds the Windows installer into dist/ and tries it under Wine. As root, on Debian or Ubuntu, with debootstrap,
# micromamba and pip. Wine lives in a Debian 13 of its own under build/, since Wine 8 cannot load pydantic or Typst.
#
#   packaging/windows.sh                 all the steps
#   packaging/windows.sh STEP [ARGS]     build, try, or test with pytest's arguments
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(sed -n 's/^VERSION = "\(.*\)"/\1/p' amber_sheet/program/version.py)
installer=dist/amber-sheet-$version-setup.exe

# Outside the root

prepare() {
  if [ ! -x "$root/usr/bin/makensis" ]; then
    mkdir -p "$root"
    debootstrap --variant=minbase --include=wine,wine64,nsis,xvfb,xauth,xdotool,openbox,fonts-dejavu-core,fonts-liberation trixie "$root"
  fi
  # Its packages are unpacked at the same path inside the root as outside, where their licences are looked for.
  [ -d "$root/python" ] || micromamba create -qy --root-prefix "$root/conda" --platform win-64 -p "$root/python" -c conda-forge python=3.11
  mkdir -p "$root$root" && ln -sfn "$(realpath -m --relative-to "$root$root" "$root/conda")" "$root$root/conda"
  # pip judges markers by this system, so what only Windows needs is named here, and so is its version of Qt.
  if ! cat pyproject.toml packaging/constraints.txt | cmp -s - "$root/installed"; then
    rm -rf "$root/wheels"
    sed -e '/!= "win32"/d' -e 's/; sys_platform == "win32"//' packaging/constraints.txt >"$root/constraints.txt"
    python3 -m pip install -q --platform win_amd64 --python-version 3.11 --only-binary=:all: --target "$root/wheels" \
      -c "$root/constraints.txt" ".[test,bundle]" colorama pefile pywin32-ctypes
    rm -rf "$root"/wheels/amber_sheet*
    echo 'Z:\wheels' >"$root/python/Lib/site-packages/wheels.pth"
    cat pyproject.toml packaging/constraints.txt >"$root/installed"
  fi
  mkdir -p "$root/source" dist
  find "$root/source" -mindepth 1 -maxdepth 1 ! -name dist -exec rm -rf {} +
  git ls-files -z --cached --others --exclude-standard | tar c --null --ignore-failed-read -T - | tar x -C "$root/source"
}

# xvfb-run hangs if it is the first process, so timeout is.
enter() {
  unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" chroot "$root" \
    env -i HOME=/root USER=player LANG=C.UTF-8 PATH=/usr/bin IN_ROOT=1 \
    timeout 1h xvfb-run -a -s "-screen 0 1366x768x24" /source/packaging/windows.sh "$@"
  [ ! -f "$root/source/$installer" ] || cp "$root/source/$installer" dist/
}

# Inside it

python() { WINEPATH='Z:\python;Z:\python\Library\bin' PYTHONPATH='Z:\source' wine /python/python.exe "$@" 2>&1 </dev/null | cat; }
until_true() { timeout 120 bash -c "until $1; do sleep 1; done" || { echo "Never came true: $1" >&2; exit 1; }; }
press() {
  until_true "xdotool search --onlyvisible --name '$1' windowactivate 2>/dev/null"
  sleep 3
  xdotool key "$2"
}
name_file() { sleep 5; xdotool key ctrl+a type "$1"; xdotool key Return; }

step_build() {
  python -m PyInstaller --noconfirm --log-level=WARN packaging/amber-sheet.spec
  python -c "from PIL import Image; Image.open('resources/icons/amber-sheet.png').save('dist/icon.ico')"
  makensis -V2 -DVERSION="$version" -DBUNDLE="$PWD/dist/amber-sheet" -DICON="$PWD/dist/icon.ico" -DOUT="$PWD/$installer" packaging/installer.nsi
  echo "Built $installer"
}

step_try() {
  # A Windows that has never seen Python.
  export WINEPREFIX=/root/fresh
  rm -rf "$WINEPREFIX" && wineboot --init
  openbox 2>/dev/null &
  local home data program files=$WINEPREFIX/drive_c/Spiele
  home=$(dirname "$WINEPREFIX"/drive_c/users/*/AppData)
  data=$home/AppData/Local program="$home/AppData/Local/Programs/Amber Sheet"
  local shortcut="$home/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Amber Sheet.lnk"
  mkdir "$files"
  wine "$installer" /S
  grep -q "GNU LESSER GENERAL PUBLIC LICENSE" "$program/Licences.txt"

  echo "From the Start menu: the example, saved, and its book exported"
  wine start /unix "$shortcut" --example
  press "Empty Chair" ctrl+s
  name_file 'C:\Spiele\Der Thron.amber'
  until_true "[ -s '$files/Der Thron.amber' ]"
  press "Empty Chair" ctrl+e
  press "^Export PDF" Return
  name_file 'C:\Spiele\book.pdf'
  until_true "[ -s '$files/book.pdf' ]"
  wineserver --kill; wineserver --wait

  echo "By a double click"
  # Windows looks at the user's own file types too. Wine looks only at the machine's.
  wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f >/dev/null
  wine start 'C:\Spiele\Der Thron.amber'
  press "Empty Chair" Escape
  echo "Not installed over while it is open"
  if wine "$installer" /S; then exit 1; fi
  press "Empty Chair" ctrl+q
  wineserver --wait

  echo "On the command line"
  # Windows has this folder on its PATH already, and Wine does not.
  amber_sheet() { WINEPATH=$(winepath -w "$data/Microsoft/WindowsApps") wine cmd /c amber-sheet "$@" </dev/null | cat; }
  amber_sheet --version | grep "$version"
  amber_sheet pdf 'C:\Spiele\Der Thron.amber' -o 'C:\Spiele\corvin.pdf' --fillable --sheet corvin
  amber_sheet check 'C:\Spiele\corvin.pdf' | grep "No problems"

  echo "Installed over itself, and uninstalled"
  wine "$installer" /S
  wine "$program/Uninstall.exe" /S
  wineserver --wait
  for gone in "$program" "$shortcut" "$data/Microsoft/WindowsApps/amber-sheet.cmd"; do [ ! -e "$gone" ]; done
  if grep -q AmberSheet "$WINEPREFIX/user.reg"; then exit 1; fi
  [ -s "$files/Der Thron.amber" ]
  find "$data/amber-sheet/backups" -name "*.amber" | grep -q .
  echo "The files and backups are still there"
}

step_test() {
  # Wine passes on a variable of Qt's only under this prefix.
  WINEQT_QPA_FONTDIR='Z:\usr\share\fonts\truetype\dejavu' python -m pytest -q "$@"
}

if [ -z "${IN_ROOT:-}" ]; then
  root=$PWD/build/windows/root
  prepare
  if [ $# -gt 0 ]; then enter "$@"; else for step in build try test; do enter "$step"; done; fi
else
  export WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
  "step_$1" "${@:2}"
fi
