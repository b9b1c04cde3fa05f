#!/bin/bash
# Runs the camera code on real picamera2 and libcamera in a virtual machine:  sudo tests/emulated/camera.sh
# That kernel also has a virtual webcam and a virtual keyboard, so their drivers run there too.
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
root=$WORK/camera

prepare() {
    new_root trixie camera
    sed 's/ trixie / trixie-backports /' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/backports.list"
    inside "$root" sh -ec '
        apt-get update
        apt-get install -y --no-install-recommends -t trixie-backports python3-libcamera libcamera-ipa
        apt-get install -y --no-install-recommends linux-image-amd64 gcc python3-dev python3-venv \
            python3-numpy python3-prctl python3-evdev
        apt-get clean
        python3 -m venv --system-site-packages /venv
        /venv/bin/pip install --no-cache-dir picamera2 pytest'
}

need_root
once camera-libraries prepare
copy_source "$root/src"
inside "$root" /venv/bin/pip install --quiet --no-cache-dir /src # For the libraries that it needs.
cat >"$root/checks" <<'END'
#!/bin/sh
export PATH=/usr/sbin:/usr/bin PYTHONPATH=/src/tests/typecheck
cd /src && /venv/bin/python -m pytest -v -s --tb=short --color=no -p no:cacheprovider tests/emulated/camera_checks.py && echo ALL PASSED
exec systemctl poweroff --force --force
END
chmod +x "$root/checks"
inside "$root" /venv/bin/python -m compileall -q /src
boot "$root" init=/checks
check "the cameras and the numpad work on real libraries" grep -q '^ALL PASSED' "$root.log"
