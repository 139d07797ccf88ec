#!/usr/bin/env bash
# Tries an installed Amber Sheet as a user would: the command line, then the window and a whole-book export.
# Needs xvfb, xdotool and openbox.   Usage: xvfb-run -a packaging/smoke.sh CAMPAIGN [PROGRAM]
set -euo pipefail
campaign=$(realpath "$1")
program=${2:-amber-sheet}
cd "$(mktemp -d)"
export HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_DATA_HOME=$PWD XDG_STATE_HOME=$PWD
trap 'kill $(jobs -p) 2>/dev/null' EXIT

window() { timeout 60 xdotool search --sync --onlyvisible --name "$1" | tail -n 1; }
press() { xdotool windowactivate --sync "$(window "$1")"; sleep 1; xdotool key "$2"; }

"$program" --version
"$program" check "$campaign"
openbox 2>/dev/null &
"$program" "$campaign" &
press "Amber Sheet$" ctrl+e
press "^Export PDF$" Return
sleep 3
xdotool type "$PWD/book.pdf"
xdotool key Return
timeout 900 bash -c 'until [ -s book.pdf ]; do sleep 1; done'
[ "$(head -c 5 book.pdf)" = "%PDF-" ]
echo "Exported $PWD/book.pdf"
