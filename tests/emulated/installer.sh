#!/bin/bash
# Installs, upgrades and uninstalls Dicewise in a fresh Debian root:  sudo tests/emulated/installer.sh bookworm|trixie
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
suite=${1:-bookworm}
root=$WORK/installed-$suite
venv=/opt/dicewise/venv

run() { inside "$root" bash -o pipefail -c "$1"; }
stored() { find "$root/var/lib/dicewise" "$root/etc/dicewise" -type f -exec sha256sum {} + | sort; }

new_root "$suite" "installed-$suite"
copy_source "$WORK/source"
tar -C "$WORK/source" -cf "$root/root/dicewise.tar" .
mkdir -p "$root/boot/firmware"
printf '#dtparam=spi=on\n[cm4]\notg_mode=1' >"$root/boot/firmware/config.txt"

# The guide's own commands, while apt's lists are locked as on a first boot.
guide=$(awk '/<!-- install -->/ { found = 1 } found && /^ *```$/ { exit } found && !/```|<!--/' "$REPO/docs/building.md")
"$PYTHON" -c 'import fcntl, sys, time; fcntl.lockf(lock := open(sys.argv[1], "w"), fcntl.LOCK_EX); time.sleep(25)' \
    "$root/var/lib/apt/lists/lock" &
run "set -e; cd; ${guide//sudo /}" | tee "$root.log"
check "it waited for the first boot's update" grep -q 'Waiting for the system' "$root.log"
check "the code is as it was" diff -r --no-dereference "$WORK/source" "$root/root/dicewise"
run "$venv/bin/python /root/dicewise/tests/emulated/first_start_checks.py"
printf '%s\n' 'roll d12 7 4 d6 5 2 3' 'buzz 1' 'keys 28 ok' 'keys 5^2+3 ok' >"$root/tmp/game.txt"
play="setpriv --reuid=dicewise --regid=dicewise --init-groups $venv/bin/dicewise play --script /tmp/game.txt --data /var/lib/dicewise"
check "a round of the phone's game is exported with the phone's date" run "$play >/dev/null && dicewise export | grep 2040-06-15"
race=/root/dicewise/tests/device/scripts/race.txt
check "a scripted game is played to its end" \
    run "dicewise play --script $race --players 3 --set points=2 | tail -1 | grep -Fx \"\$(sed -n 's/^# expect: //p' $race)\""

check "the television's browser and voices are there" run "command -v cage chromium seatd && ls $venv/../voices/*.onnx"

# A box of the second release, first with a television and then with a small display, keeps whichever it had.
mkdir "$root/second"
git -C "$REPO" archive 38f28b5 | tar -C "$root/second" -x
display="$venv/bin/python -c 'from dicewise.device.settings.file import load_settings as s
print(s(\"/etc/dicewise/settings.toml\").values[\"display\"])'"
run "/root/dicewise/systemd/install.sh --uninstall && rm -r /etc/dicewise /var/lib/dicewise"
run "/second/systemd/install.sh --no-wiring && $play"
for wanted in tv 32x8; do
    sed -i "s/^display = .*/display = \"$wanted\"/" "$root/etc/dicewise/settings.toml"
    before=$(stored)
    run /root/dicewise/systemd/install.sh
    check "an upgrade keeps the display $wanted, and all else" test "$(run "$display") $before" = "$wanted $(stored)"
done
check "the second release's game goes on" run "$play | tail -1 | grep -F '[2, 0]'"

# From here on, a wired box that began with the first release.
run "/root/dicewise/systemd/install.sh --uninstall && rm -r /etc/dicewise /var/lib/dicewise"
mkdir "$root/src"
git -C "$REPO" archive d91401a | tar -C "$root/src" -x
run /src/systemd/install.sh
run "$play"
install -m 644 "$REPO/tests/vision/formats/taught-1.sqlite" "$root/var/lib/dicewise/taught.sqlite"
install -m 644 "$(find "$REPO/tests" -path '*format-1/parts.json')" "$root/var/lib/dicewise/"
echo 'brightness = 5' >>"$root/etc/dicewise/settings.toml"
run "chown -R dicewise: /var/lib/dicewise"
before=$(stored)
export_games="dicewise export | tr -d '\r' | cut -d, -f1-9" # The release's columns.
games=$(run "$export_games")
copy_source "$root/src"
run /src/systemd/install.sh
check "an upgrade touches no stored file" test "$before" = "$(stored)"
check "it exports the release's game as the release did" test "$games" = "$(run "$export_games")"
run "$venv/bin/python /src/tests/emulated/upgrade_checks.py"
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
check "the service's user plays on from the release's point" run "$play | tail -1 | grep -F '[2, 0]'"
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
