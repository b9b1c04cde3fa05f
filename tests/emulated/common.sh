# shellcheck shell=bash
# Shared by the commands here. Roots and environments are kept in $DICEWISE_WORK, so a second run is much quicker.
set -euo pipefail

REPO=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
WORK=${DICEWISE_WORK:-/var/tmp/dicewise-emulated}
export PYTHON=${PYTHON:-$REPO/.venv/bin/python}
export ORT_DISABLE_TELEMETRY=1
QEMU=()
mkdir -p "$WORK"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

need() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || fail "$program is not installed: see docs/testing-without-a-pi.md"
    done
}

need_root() { [[ $EUID == 0 ]] || fail "this needs root, for debootstrap"; }

# check "what should be so" COMMAND...
check() {
    "${@:2}" || fail "$1"
    echo "ok: $1"
}

# once NAME COMMAND...: runs the command unless an earlier run got to its end.
once() {
    [[ ! -e $WORK/$1.done ]] || return 0
    "${@:2}"
    touch "$WORK/$1.done"
}

# inside ROOT COMMAND...: with mounts and processes of its own, so that nothing reaches this machine or outlives it.
inside() {
    unshare --mount --pid --uts --ipc --fork --kill-child --root="$1" --mount-proc \
        /usr/bin/env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 HOME=/root DEBIAN_FRONTEND=noninteractive \
        PIP_CERT=/etc/host-certificates.crt SSL_CERT_FILE=/etc/host-certificates.crt "${@:2}"
}

_bootstrap() {
    rm -rf --one-file-system "${WORK:?}/$1"
    unshare --mount debootstrap --variant=minbase --include=ca-certificates,systemd,udev "$1" "$WORK/$1"
}

# new_root SUITE NAME: a fresh Debian in $WORK/NAME, which reaches the network as this machine does.
new_root() {
    local root=${WORK:?}/$2
    need_root
    need debootstrap unshare
    once "$1" _bootstrap "$1"
    rm -rf --one-file-system "$root"
    cp -a "$WORK/$1" "$root"
    cp -L /etc/resolv.conf "$root/etc/resolv.conf"
    cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # apt starts no services.
    chmod +x "$root/usr/sbin/policy-rc.d"
}

# copy_source FOLDER: the working tree, less what git ignores.
copy_source() {
    rm -rf --one-file-system "$1"
    mkdir -p "$1"
    git -C "$REPO" ls-files -z --cached --others --exclude-standard |
        tar -C "$REPO" --null --ignore-failed-read -T - -c | tar -C "$1" -x
}

_install_voices() (
    # The installer's own steps, into another folder.
    # shellcheck source=/dev/null
    source <(sed "s|PREFIX=/opt/dicewise|PREFIX=$WORK|" "$REPO/systemd/install.sh")
    # shellcheck disable=SC2034 # The installer's function uses it.
    scratch=$WORK
    install_voices
)

use_voices() {
    once voices _install_voices
    export DICEWISE_VOICES=$WORK/voices
}

_prepare_box() {
    new_root bookworm box
    inside "$WORK/box" sh -ec 'apt-get update; apt-get install -y --no-install-recommends linux-image-amd64 systemd-sysv dbus \
        network-manager wpasupplicant wireless-regdb hostapd iw iproute2 busybox curl'
    inside "$WORK/box" systemctl mask hostapd.service
}

# installed_box NAME SETTINGS: in $WORK/NAME, a Bookworm that can be booted, with this working tree installed.
installed_box() {
    need_root
    once box _prepare_box
    copy_source "$WORK/box/src"
    inside "$WORK/box" /src/systemd/install.sh
    rm -rf --one-file-system "${WORK:?}/$1"
    cp -al "$WORK/box" "$WORK/$1"
    # Emulation needs longer to start.
    mkdir -p "$WORK/$1/etc/systemd/system/dicewise.service.d"
    printf '[Service]\nTimeoutStartSec=600\nTimeoutStopSec=120\n' >"$WORK/$1/etc/systemd/system/dicewise.service.d/slow.conf"
    install -m 644 "$REPO/systemd/$2" "$WORK/$1/etc/dicewise/settings.toml"
}

# boot_and_run ROOT COMMAND: the machine is started again, which ends qemu, if the command fails.
boot_and_run() {
    printf '[Unit]\nFailureAction=reboot-force\n[Service]\nExecStart=%s\nStandardOutput=journal+console\n' "$2" \
        >"$1/etc/systemd/system/checks.service"
    boot "$1" systemd.wants=checks.service systemd.mask=serial-getty@ttyS0.service
}

# boot ROOT KERNEL-ARGUMENT...: runs a copy of ROOT as a virtual machine with no network, until it switches itself off.
# Its console is shown, and kept in ROOT.log. The array QEMU may hold more of qemu's options.
boot() {
    need qemu-system-x86_64 mke2fs
    rm -f "$1.img"
    mke2fs -q -t ext4 -d "$1" "$1.img" 5G
    timeout --foreground 3000 qemu-system-x86_64 -accel tcg -cpu Nehalem -m 1024 -nic none -nographic -no-reboot "${QEMU[@]}" \
        -kernel "$1/vmlinuz" -initrd "$1/initrd.img" -drive "file=$1.img,format=raw,if=virtio" \
        -append "root=/dev/vda rw console=ttyS0 quiet panic=-1 ${*:2}" </dev/null | stdbuf -oL tr -d '\r\033' | tee "$1.log"
    rm -f "$1.img"
}
