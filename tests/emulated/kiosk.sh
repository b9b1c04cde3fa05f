#!/bin/bash
# Boots the smallest build in a virtual machine with a screen, to test the browser's service:  sudo tests/emulated/kiosk.sh
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
root=$WORK/kiosk

# Only qemu can see the screen, so it takes a picture whenever the checks ask for one.
take_pictures() {
    local line
    while IFS= read -r line; do
        echo "$line"
        [[ ! $line =~ PICTURE\ ([a-z]+) ]] || echo "screendump $root-${BASH_REMATCH[1]}.ppm" >"$root.monitor.in"
    done
}

# picture NAME PYTHON: a test of its `red`, `green` and `blue`.
picture() {
    "$PYTHON" -c "import cv2; blue, green, red = cv2.split(cv2.imread('$root-$1.ppm')); exit(not ($2))"
}

installed_box kiosk no-wiring.toml
# This screen has no 3D hardware, and the emulation is slow.
mkdir -p "$root/etc/systemd/system/dicewise-tv.service.d"
cat >"$root/etc/systemd/system/dicewise-tv.service.d/plain.conf" <<'END'
[Service]
Environment=WLR_RENDERER=pixman
StandardOutput=journal+console
ExecStart=
ExecStart=/opt/dicewise/television.sh --disable-gpu --ipc-connection-timeout=600
END
inside "$root" sh -c 'sed -i -E "s/^(PATIENCE|AGAIN)_MS = .*/\1_MS = 420_000/" /opt/dicewise/venv/lib/*/site-packages/dicewise/device/hardware/kiosk.py'
rm -f "$root".monitor.{in,out} "$root"-*.ppm
mkfifo "$root".monitor.{in,out}
QEMU=(-m 2048 -smp 2 -vga none -device "virtio-vga,xres=1280,yres=720" -monitor "pipe:$root.monitor")
boot_and_run "$root" "/opt/dicewise/venv/bin/python -u /src/tests/emulated/kiosk_checks.py" | take_pictures
check "the browser's service works" grep -q 'ALL PASSED' "$root.log"
for name in page back; do
    check "the screen shows the page" picture $name '((red > 250) & (blue > 230)).mean() > 0.3'
done
check "with the browser down, it shows the dots" picture dots '0.02 < ((red > 200) & (green < 100)).mean() < 0.3'
check "the console has its text, and none of ours" picture console '0 < (red > 100).mean() < 0.05 and (red == blue).mean() > 0.99'
