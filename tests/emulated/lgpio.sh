#!/bin/bash
# Runs the buzzers, lamps, piezo and keypad on real lgpio and gpiozero, with a fake chip:  tests/emulated/lgpio.sh
# shellcheck source=tests/emulated/common.sh
source "$(dirname "$0")/common.sh"
need cc

# lgpio has a real wheel for Python 3.11, but not for 3.13.
once lgpio "$PYTHON" -m pip install --quiet --only-binary=:all: --target "$WORK/lgpio" lgpio==0.2.2.0
cc -shared -fPIC -Wall -o "$WORK/fake_chip.so" "$REPO/tests/emulated/fake_chip.c"
cd "$REPO"
LD_PRELOAD=$WORK/fake_chip.so PYTHONPATH=$WORK/lgpio "$PYTHON" -m pytest -v tests/emulated/lgpio_checks.py
