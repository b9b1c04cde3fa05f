#!/bin/bash
# Installs, upgrades and uninstalls Dicewise in a fresh Debian root:  sudo tests/emulated/installer.sh bookworm|trixie
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
suite=${1:-bookworm}
root=$WORK/installed-$suite
venv=/opt/dicewise/venv

run() { inside "$root" bash -o pipefail -c "$1"; }
stored() { cat "$root/var/lib/dicewise/"* "$root/etc/dicewise/settings.toml" | sha256sum; }

new_root "$suite" "installed-$suite"
copy_source "$root/src"
mkdir -p "$root/boot/firmware"
printf '#dtparam=spi=on\n[cm4]\notg_mode=1' >"$root/boot/firmware/config.txt"
source_before=$(find "$root/src" | sort | sha256sum)

run /src/systemd/install.sh
check "the clone is as it was" test "$source_before" = "$(find "$root/src" | sort | sha256sum)"
check "the venv uses the system's numpy" \
    run "$venv/bin/python -c 'import cv2, numpy; print(numpy.__version__, cv2.__version__, numpy.__file__)' | grep ' /usr/lib/'"
check "the user is in the devices' groups" run "id -nG dicewise | grep -w video | grep -w gpio | grep -w spi | grep -w input"
check "the service is enabled" run "systemctl is-enabled dicewise"
check "the units verify" run "systemd-analyze verify --recursive-errors=no /etc/systemd/system/dicewise*"
check "it solves" run "dicewise solve 28 5 2 3"
check "it reads a tray" run "$venv/bin/python -c '
import cv2; from dicewise.models.render.tray import render_tray
cv2.imwrite(\"/tmp/tray.png\", render_tray([(\"d6\", 5)], 1))' && dicewise read /tmp/tray.png"
check "the self-test names the missing parts" run "{ dicewise doctor || test \$? = 1; } | grep 'SPI is off'"
echo 'roll d12 7 4 d6 5 2 3' >"$root/tmp/game.txt"
check "the service's user can keep a game" run "setpriv --reuid=dicewise --regid=dicewise --init-groups \
    $venv/bin/dicewise play --script /tmp/game.txt --data /var/lib/dicewise | tail -1"
echo 'brightness = 5' >>"$root/etc/dicewise/settings.toml"
before=$(stored)

echo 'NEW = True' >>"$root/src/game/errors.py"
run /src/systemd/install.sh
check "a second run upgrades" run "$venv/bin/python -c 'from dicewise.game.errors import NEW'"
check "only one version is kept" run "test \$(ls -d $venv.* | wc -l) = 1"
check "SPI is turned on once, for all boards" \
    run "test \$(grep -B2 -x dtparam=spi=on /boot/firmware/config.txt | grep -cxF '[all]') = 1"

echo broken >"$root/src/pyproject.toml"
check "a failed upgrade leaves the old version working" run "! /src/systemd/install.sh &>/dev/null && dicewise --version"

run "/src/systemd/install.sh --uninstall && /src/systemd/install.sh --uninstall"
check "the uninstall leaves no program, unit or user" \
    run "! id dicewise 2>/dev/null && ! find /opt /usr/local /etc/systemd -name 'dicewise*' | grep ."
check "games and settings were never touched" test "$before" = "$(stored)"
