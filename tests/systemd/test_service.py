"""What can be checked of the unit and the installer without changing this machine. tests/emulated/ runs them."""

import configparser
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from dicewise.device.hardware.kiosk import LEAST_MEMORY
from dicewise.device.settings.parts import PartSettings
from dicewise.device.web.piper import VOICES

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
        "systemd-analyze",
        "verify",
        "--recursive-errors=no",
        *FOLDER.glob("dicewise*.service"),
        *FOLDER.glob("*.path"),
        *FOLDER.glob("*.socket"),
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
    for hides_a_part in ("PrivateDevices", "DevicePolicy", "ProcSubset", "ProtectClock", "RestrictNamespaces"):
        assert hides_a_part not in service
    assert f"DICEWISE_POWER_OFF_FILE={unit('dicewise-power-off.path')['Path']['PathExists']}" in service["Environment"]


def test_the_game_asks_where_the_browser_and_the_wifi_helper_listen_and_neither_has_more_power_than_it_needs():
    environment = unit("dicewise.service")["Service"]["Environment"].split()
    assert f"DICEWISE_TV_FILE={unit('dicewise-tv.path')['Path']['PathExists']}" in environment
    socket = unit("dicewise-wifi.socket")["Socket"]
    assert f"DICEWISE_WIFI_SOCKET={socket['ListenStream']}" in environment
    assert (socket["SocketGroup"], socket["SocketMode"]) == ("dicewise", "0660")
    browser, helper = unit("dicewise-tv.service")["Service"], unit("dicewise-wifi.service")["Service"]
    assert (browser["DynamicUser"], browser["IPAddressDeny"], browser["CapabilityBoundingSet"]) == ("yes", "any", "")
    assert "input" not in browser["SupplementaryGroups"]
    assert (helper["CapabilityBoundingSet"], helper["ProtectSystem"], helper["PrivateNetwork"]) == ("", "strict", "yes")


def test_the_installer_has_every_unit_and_agrees_with_the_game_on_voices_and_memory():
    program = 'source systemd/install.sh; printf "%s\\n" "${UNITS[*]}" "${VOICES[*]}" "$LEAST_TV_MEMORY"'
    units, voices, memory = run("bash", "-c", program).stdout.splitlines()
    assert set(units.split()) == {path.name for path in FOLDER.glob("dicewise*") if path.suffix != ".sh"}
    assert (voices.split(), int(memory)) == (list(VOICES.values()), LEAST_MEMORY)


@pytest.mark.parametrize(
    ("sockets", "cards", "card"),
    [
        (["connected", "disconnected"], ["Headphones", "vc4hdmi0", "vc4hdmi1"], "vc4hdmi0"),
        (["disconnected", "connected"], ["vc4hdmi0", "vc4hdmi1"], "vc4hdmi1"),
        (["connected"], ["Headphones", "vc4hdmi"], "vc4hdmi"),
        ([], [], "0"),
    ],
)
def test_the_sound_goes_to_the_socket_that_has_the_television(tmp_path, sockets, cards, card):
    for number, status in enumerate(sockets, start=1):
        (socket := tmp_path / f"sys/class/drm/card1-HDMI-A-{number}").mkdir(parents=True)
        (socket / "status").write_text(f"{status}\n")
    for name in cards:
        (tmp_path / "proc/asound" / name).mkdir(parents=True)
    assert (
        run("bash", "-c", 'source systemd/television.sh; hdmi_sound_card "$1"', "test", tmp_path).stdout == f"{card}\n"
    )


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


@pytest.mark.parametrize(
    ("error", "times", "tries", "works"),
    [
        ("E: Could not get lock /var/lib/apt/lists/lock. It is held by process 612", 3, 4, True),
        ("E: Release file is not valid yet (invalid for another 9d)", 1, 2, True),
        ("E: Could not get lock /var/lib/apt/lists/lock", 99, 60, False),
        ("E: Malformed entry 1 in list file", 99, 1, False),
    ],
)
def test_the_installer_waits_for_a_first_boot_but_not_for_ever(tmp_path, error, times, tries, works):
    apt = 'apt-get() { echo >>"$log"; (($(wc -l <"$log") > times)) || { echo "$error"; return 100; }; }'
    program = f"source systemd/install.sh; log=$1 error=$2 times=$3; {apt}; sleep() {{ :; }}; update_package_lists"
    result = run("bash", "-c", program, "test", tmp_path / "log", error, str(times))
    assert (result.returncode == 0, len((tmp_path / "log").read_text())) == (works, tries)
    assert works or error in result.stderr


def doctor(folder, *words):
    """The box's command, with stand-ins for systemd and the users. The self-test prints its command, and fails."""
    program = f"""
        source <(sed 's|DATA=/var/lib/dicewise|DATA={folder}|' systemd/dicewise.sh)
        systemd_is_running() {{ true; }}
        systemctl() {{ cat systemd/dicewise.service; printf '[Service]\\nEnvironment=OWN=1\\nExecStopPost=x\\n'; }}
        journalctl() {{ echo the log; }}
        as_caller() {{ "$@"; }}
        as_service() {{ if [[ $1 == "$PROGRAM" ]]; then systemd-run outside "$@"; else "$@"; fi; }}
        systemd-run() {{ printf '%s\\n' "$@"; [[ ${{*: -2:1}} != --report ]] || echo archive >"${{*: -1}}"; return 1; }}
        doctor doctor "$@"
    """
    return run("bash", "-c", program, "test", *words)


def test_the_self_test_runs_in_the_services_own_sandbox(tmp_path):
    result = doctor(tmp_path, "--camera", "/dev/video2")
    words = result.stdout.splitlines()
    given = {word.removeprefix("--property=") for word in words if word.startswith("--property=")}
    lines = {line for line in (FOLDER / "dicewise.service").read_text().splitlines() if re.match(r"\w+=", line)}
    assert given - lines == {"Environment=OWN=1"}
    assert {line.partition("=")[0] for line in lines - given} == {
        *(
            "Description",
            "Wants",
            "After",
            "StartLimitIntervalSec",
            "WantedBy",
            "Type",
            "ExecStart",
            "SyslogIdentifier",
        ),
        *("WatchdogSec", "TimeoutStartSec", "TimeoutStopSec", "Restart", "RestartSec"),
    }
    assert (words[-3:], result.returncode) == (["doctor", "--camera", "/dev/video2"], 1)


def test_a_file_that_the_sandbox_would_hide_is_used_outside_it_and_that_is_said(tmp_path):
    result = doctor(tmp_path, "--camera=/tmp/film.mp4")
    assert result.stdout.startswith("outside")
    assert "outside the service's sandbox" in result.stderr


def test_a_report_is_made_in_the_sandbox_and_handed_to_the_caller(tmp_path):
    result = doctor(tmp_path, "--report", tmp_path / "my report.zip", "--quick")
    assert (result.returncode, "--pipe" in result.stdout) == (1, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "my report.zip": "archive\n",
        "journal.log": "the log\n",
    }
    assert "already there" in doctor(tmp_path, f"--report={tmp_path}/my report.zip").stderr


def test_watch_gets_a_copy_of_the_trays_mark_but_not_of_the_games(tmp_path):
    for name in ("tray.json", "games.sqlite"):
        (tmp_path / name).write_text(f"{name}\n")
    program = f"""
        source <(sed 's|PROGRAM=.* DATA=/var/lib/dicewise|PROGRAM=bash DATA={tmp_path}|' systemd/dicewise.sh)
        as_caller() {{ "$@"; }}
        as_service() {{ "$@"; }}
        watch_camera -c 'echo "$STATE_DIRECTORY"; cat "$STATE_DIRECTORY"/*; exit 130'
    """
    result = run("bash", "-c", program)
    copy, *seen = result.stdout.splitlines()
    assert (seen, result.returncode, Path(copy).exists()) == (["tray.json"], 130, False)


@pytest.fixture
def on_a_box(tmp_path):
    """The box's command around the real program, with stand-ins for systemd and for changing user."""
    if not shutil.which("bash"):
        pytest.skip("bash is not installed")
    (tmp_path / "box").mkdir()
    paths = f"s|/var/lib/dicewise|{tmp_path}/box|; s|/opt/dicewise/venv/bin|{Path(sys.executable).parent}|"
    program = f"""
        source <(sed '{paths}; s|.EUID == 0|1 == 1|' {FOLDER}/dicewise.sh)
        systemd_is_running() {{ true; }}
        systemctl() {{ if [[ $1 == is-active ]]; then echo active; else echo "$*" >&2; fi; }}
        setpriv() {{ while [[ $1 == --* ]]; do shift; done; "$@"; }}
        id() {{ echo 1; }}
        main "$@"
    """
    return lambda *words: subprocess.run(
        ["bash", "-c", program, "test", *words], capture_output=True, text=True, cwd=tmp_path
    )


def test_players_progress_and_a_players_worksheet_use_the_boxs_data(tmp_path, on_a_box):
    (tmp_path / "my class.csv").write_text("Name;Level\nAda;add\nZoë;", encoding="utf-16")
    assert on_a_box("players", "--import", "my class.csv").stdout.split() == ["1", "Ada", "add", "2", "Zoë"]
    assert (tmp_path / "box" / "games.sqlite").exists()
    assert on_a_box("progress").stdout.startswith("Ada: 0 answered")
    assert on_a_box("practice", "add", "--player", "Ada", "--seed", "7").returncode == 0
    assert (tmp_path / "practice-7.pdf").exists()
    deleted = on_a_box("players", "--delete=Ada")
    assert (deleted.stdout.split(), deleted.stderr.splitlines()[1:]) == (
        ["2", "Zoë"],
        ["stop dicewise", "start --no-block dicewise"],
    )


def test_a_backup_is_of_the_boxs_data_and_the_game_stops_for_a_restore(tmp_path, on_a_box):
    on_a_box("players", "--add", "Ada")
    assert on_a_box("backup", "-o", "my backup.zip").returncode == 0
    on_a_box("players", "--add", "Bo")
    restored = on_a_box("restore", "my backup.zip")
    assert (restored.returncode, restored.stderr.splitlines()[1]) == (0, "stop dicewise")
    assert on_a_box("players").stdout.split() == ["1", "Ada"]
    assert on_a_box("restore", "none.zip").stderr == "dicewise: none.zip: cannot be read\n"


def test_a_folder_that_is_named_is_the_callers_own_and_a_missing_list_is_said(tmp_path, on_a_box):
    assert on_a_box("players", "--add", "Cy", "--data", "mine").returncode == 0
    missing = on_a_box("players", "--import=none.csv")
    assert (missing.returncode, missing.stderr) == (2, "dicewise: none.csv: cannot be read\n")
    assert [path.parent.name for path in tmp_path.rglob("games.sqlite")] == ["mine"]


def test_the_installer_copies_every_folder_of_the_package():
    folders = tomllib.loads((REPO / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"].values()
    copied = re.search(r"\{pyproject\.toml,(.*)\}", (FOLDER / "install.sh").read_text())[1].split(",")
    assert set(folders) <= set(copied)


def test_the_example_settings_are_real_ones():
    examples = tomllib.loads("\n".join(re.findall(r"^# (\w+ = .*)", (FOLDER / "settings.toml").read_text(), re.M)))
    assert PartSettings(**examples).mains_hz == 60
