"""The flags of the commands that read the settings."""

import argparse

from dicewise.device.settings.folders import settings_file


def add_settings_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", "--config", metavar="FILE", help=f"a settings file (default: {settings_file()})")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="change one setting")
