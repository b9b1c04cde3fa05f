#!/bin/bash
# Boots an installed Bookworm in a virtual machine, to test the service under real systemd:  sudo tests/emulated/service.sh
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
root=$WORK/service

need cc
installed_box service settings.toml
inside "$root" /opt/dicewise/venv/bin/pip install --no-cache-dir --only-binary=:all: lgpio==0.2.2.0
cc -shared -fPIC -o "$root/src/fake_chip.so" "$REPO/tests/emulated/fake_chip.c"

# The unit itself is as installed. Only the chip and the bus are stand-ins.
cat >"$root/etc/systemd/system/dicewise.service.d/stand-ins.conf" <<'END'
[Service]
Environment=LD_PRELOAD=/src/fake_chip.so PYTHONPATH=/src/tests/emulated/shims
ExecStopPost=/usr/bin/echo ended: ${SERVICE_RESULT}
StandardOutput=journal+console
END
printf 'f /dev/%s 0660 root %s\n' gpiochip4 gpio spidev0.0 spi >"$root/etc/tmpfiles.d/stand-ins.conf"
boot_and_run "$root" /src/tests/emulated/service_checks.sh
check "the menu switched the machine off" grep -q 'reboot: Power down' "$root.log"
check "the game ended cleanly" test "$(grep -o 'ended: .*' "$root.log" | tail -1)" = 'ended: success'
