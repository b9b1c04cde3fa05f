#!/bin/bash
# Plays every game in the real compositor and browser, with the real voice:  tests/emulated/television.sh [FOLDER-FOR-PICTURES]
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"

need cage chromium Xvfb xdotool
use_voices
pictures=$(readlink -f "${1:-$WORK/television}")
mkdir -p "$pictures"
cd "$REPO" && "$PYTHON" -m tests.emulated.television_checks "$pictures"
