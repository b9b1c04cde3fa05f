#!/bin/bash
# Reads photos and plays a script on the aarch64 wheels, on an emulated Pi 4 processor, and compares with this machine:
#   sudo tests/emulated/aarch64.sh [PHOTO-FOLDER [SCRIPT...]]
# With no folder it uses the check photos beside the clone, or else rendered trays. CPU=cortex-a76 is a Pi 5.
# Emulation is slow: EVERY=10 reads only every tenth photo.
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
need qemu-aarch64-static
root=$WORK/arm64
site=$WORK/arm64-site

# Only unpacked, never entered, so this needs no chroot and changes no setting of the kernel's.
prepare() {
    need_root
    need debootstrap
    rm -rf --one-file-system "$root"
    debootstrap --foreign --arch=arm64 --variant=minbase --include=python3,libstdc++6 bookworm "$root"
    for package in "$root"/var/cache/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
    done
    [[ ! -L $root/proc ]] || rm "$root/proc" # It can be a link to this machine's.
    mkdir -p "$root/proc"
    # onnxruntime crashes on an x86 cpuinfo.
    for core in 0 1; do
        printf '%s\t: %s\n' processor "$core" Features 'fp asimd evtstrm crc32 cpuid' 'CPU implementer' 0x41 \
            'CPU architecture' 8 'CPU variant' 0x0 'CPU part' 0xd08 'CPU revision' 3
        echo
    done >"$root/proc/cpuinfo"
}

once arm64 prepare
copy_source "$WORK/source"
rm -rf "$site"
# The same versions as here, so that only the processor differs.
"$PYTHON" -m pip freeze | grep -iE '^(numpy|onnxruntime|opencv-python-headless|pi.heif|pillow)==' >"$WORK/versions.txt"
"$PYTHON" -m pip wheel --quiet --no-deps --wheel-dir "$WORK/source/wheel" "$WORK/source"
"$PYTHON" -m pip install --quiet --target "$site" --only-binary=:all: --python-version 3.11 --no-compile \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    --constraint "$WORK/versions.txt" "$WORK"/source/wheel/*.whl
cat "$WORK/versions.txt"

# Both sides run the copy, so that the working tree may change meanwhile.
PYTHONPATH=$REPO:$WORK/source/tests/typecheck "$PYTHON" -m tests.emulated.compare "$@" -- env "PYTHONPATH=$site" \
    qemu-aarch64-static -cpu "${CPU:-cortex-a72}" -L "$root" "$root/usr/bin/python3.11" -P
