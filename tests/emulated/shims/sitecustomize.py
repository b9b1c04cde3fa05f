"""Loaded into the service by service.sh: the virtual machine claims to be a Pi 5."""

import gpiozero.pins.local

gpiozero.pins.local.get_pi_revision = lambda: 0xC04170
