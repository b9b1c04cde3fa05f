"""What can be checked of the unit and the installer without changing this machine. tests/emulated/ runs them."""

import configparser
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from dicewise.device.settings.parts import PartSettings

REPO = Path(__file__).resolve().parents[2]
FOLDER = REPO / "systemd"


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, cwd=REPO)


def unit(name):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(FOLDER / name)
    return parser


def test_the_units_verify():
    # Without this flag a misspelt key passes.
    result = run(
        "systemd-analyze", "verify", "--recursive-errors=no", *FOLDER.glob("*.service"), *FOLDER.glob("*.path")
    )
    assert result.returncode == 0, result.stderr


def test_the_shell_scripts_pass_shellcheck():
    result = run("shellcheck", "--external-sources", *FOLDER.glob("*.sh"), *REPO.glob("tests/emulated/*.sh"))
    assert result.returncode == 0, result.stdout


def test_the_service_is_watched_unprivileged_and_can_still_reach_its_parts():
    service = unit("dicewise.service")["Service"]
    assert (service["Type"], service["User"], service["NoNewPrivileges"]) == ("notify", "dicewise", "yes")
    assert int(service["WatchdogSec"]) > 0
    assert set(service["SupplementaryGroups"].split()) == {"video", "gpio", "spi", "input"}
    assert "AF_NETLINK" in service["RestrictAddressFamilies"]
    assert not any(key in service for key in ("PrivateDevices", "DevicePolicy", "ProcSubset", "ProtectClock"))
    assert f"DICEWISE_POWER_OFF_FILE={unit('dicewise-power-off.path')['Path']['PathExists']}" in service["Environment"]


@pytest.mark.parametrize(
    ("config", "on"),
    [
        ("#dtparam=spi=on\n[all]\n", False),
        ("dtparam=spi=on\n[cm4]\notg_mode=1\n", True),
        ("[pi4]\ndtparam=spi=on\n", False),
        ("[pi4]\n[all]\r\ndtparam=i2c_arm=off,spi=on\r\n", True),
        ("dtparam=spi=on\ndtparam=spi=off\n", False),
    ],
)
def test_the_installer_knows_whether_spi_is_on(tmp_path, config, on):
    (tmp_path / "config.txt").write_text(config)
    result = run("bash", "-c", 'source systemd/install.sh && spi_is_on_in "$1"', "test", tmp_path / "config.txt")
    assert (result.returncode == 0, result.stderr) == (on, "")


def test_the_installer_copies_every_folder_of_the_package():
    folders = tomllib.loads((REPO / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"].values()
    copied = re.search(r"\{pyproject\.toml,(.*)\}", (FOLDER / "install.sh").read_text())[1].split(",")
    assert set(folders) <= set(copied)


def test_the_example_settings_are_real_ones():
    examples = tomllib.loads("\n".join(re.findall(r"^# (\w+ = .*)", (FOLDER / "settings.toml").read_text(), re.M)))
    assert PartSettings(**examples).mains_hz == 60
