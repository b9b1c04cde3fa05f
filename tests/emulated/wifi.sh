#!/bin/bash
# Moves the Wi-Fi with the real NetworkManager, on virtual radios in a virtual machine:  sudo tests/emulated/wifi.sh
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"

installed_box wifi no-wiring.toml
boot_and_run "$WORK/wifi" "/opt/dicewise/venv/bin/python -u /src/tests/emulated/wifi_checks.py"
check "the hotspot, joining and falling back all work" grep -q 'ALL PASSED' "$WORK/wifi.log"
