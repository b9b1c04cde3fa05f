#!/bin/bash
# Runs inside service.sh's virtual machine, and ends by shutting it down from the game's menu.
# shellcheck disable=SC2317 # The functions are called through `check`.
[[ -e /src/fake_chip.so ]] || exit 1
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"

property() { systemctl show dicewise --value --property "$1"; }
is() { [[ $(property "$1") == "$2" ]]; }

soon() {
    for _ in {1..120}; do
        "$@" && return
        sleep 5
    done
    return 1
}

press() {
    /usr/bin/python3 - "$@" <<'END'
import sys, time, evdev
with evdev.UInput() as keyboard:
    time.sleep(20)  # For the game to find it, however slow the emulation.
    for name in sys.argv[1:]:
        time.sleep(3)
        for value in (1, 0):
            keyboard.write(evdev.ecodes.EV_KEY, evdev.ecodes.ecodes[f"KEY_{name}"], value)
            keyboard.syn()
    time.sleep(3)
END
}

modprobe uinput
check "it starts at boot and says that it is ready" soon is ActiveState active
status=/proc/$(property MainPID)/status
check "it is not root" test "$(stat -c %U "$status")" = dicewise
check "it has no capabilities" grep -q '^CapBnd:.0*$' "$status"
check "it drives the display" test -s /dev/spidev0.0
press BACKSPACE KPENTER KP7 KPENTER # The first leaves a new box's welcome.
sleep 35
check "the loop feeds the watchdog" is NRestarts 0
check "it keeps its game" test -n "$(find /var/lib/dicewise -type f -user dicewise)"
before=$(property MainPID)
page() { /usr/bin/python3 -c '
import sys, urllib.request as web
print(web.urlopen("http://127.0.0.1:8000/setup/settings", *map(str.encode, sys.argv[1:]), timeout=60).read().decode())' "$@" 2>/dev/null; }
has_started_again() { page | grep '"starts": 2, "trouble": ""' >/dev/null; }
page '{"settings": {"brightness": "5"}}'
check "a setting from the set-up page opens the parts afresh" soon has_started_again
sleep 20
check "systemd takes that for no stop" eval "is ActiveState active && is MainPID $before"
grep VmHWM "$status"
systemctl kill --signal=STOP dicewise
check "a hang is noticed" soon is NRestarts 1
check "it comes back" soon is ActiveState active
before=$(property MainPID)
check "the self-test runs as the service's user" grep 'Games are kept in /var/lib/dicewise' <(dicewise doctor --quick)
printf '[Service]\nReadOnlyPaths=/var/lib/dicewise\n' >/etc/systemd/system/dicewise.service.d/narrow.conf
systemctl daemon-reload
check "it fails where the service's sandbox would" grep 'cannot be kept in' <(dicewise doctor --quick)
rm /etc/systemd/system/dicewise.service.d/narrow.conf
systemctl daemon-reload
dicewise doctor --quick --report /root/report.zip || true
check "its report has the journal" grep journal.log <(/usr/bin/python3 -m zipfile -l /root/report.zip)
check "the game was stopped for it, and returns" soon eval "is ActiveState active && ! is MainPID $before"
echo "Choosing Shut down, the menu's last item"
press ESC UP KPENTER KPENTER
sleep 300
fail "the machine is still on"
