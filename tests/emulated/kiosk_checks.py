"""Runs inside kiosk.sh's virtual machine."""

import time
from pathlib import Path

from at_the_box import Keyboard, check, finish, run, says, shown, soon

FIRST_PICTURE = 200  # Seconds. An emulated browser shows only the page's background for well over 40.


def picture(name, after=10):
    time.sleep(after)
    print("PICTURE", name)
    time.sleep(5)


def browser(fact):
    return run("systemctl", "show", "dicewise-tv", "--value", "--property", fact).strip()


def has_page():
    """A table's page leaves the speaking to the television while that is there."""
    return not shown()["speaks"]


def processes():
    """Those that last. The script that watches the browser starts a new `sleep` twice a second."""
    group = Path("/sys/fs/cgroup/system.slice/dicewise-tv.service/cgroup.procs")
    before = set(group.read_text().split())
    time.sleep(10)
    return [Path("/proc", number) for number in group.read_text().split() if number in before]


def console():
    return Path("/dev/vcs1").read_text(errors="replace")


keys = Keyboard()
soon("the browser starts by itself and shows the game's page", has_page, 1500)
picture("page", after=FIRST_PICTURE)
statuses = [(process / "status").read_text() for process in processes()]
check("none of its processes is root", statuses and not any("Uid:\t0\t" in status for status in statuses))
opened = run("ls", "-l", *(process / "fd" for process in processes()), check=False).splitlines()
check(
    "it has the screen, and no keyboard",
    any("/dev/dri/" in o for o in opened) and not any("/dev/input" in o for o in opened),
)
keys.press("BACKSPACE")
soon("the page has the game start the voice", lambda: "piper" in run("busybox", "ps", "-o", "args"))

first = browser("MainPID")
run("systemctl", "kill", "--signal=KILL", "dicewise-tv")
soon("a browser that dies is started again", lambda: browser("MainPID") not in (first, "0") and has_page(), 900)

keys.press("KP7", "KP7")
check("the login prompt gets no key from the game", "login:" in console() and "login: 7" not in console())
keys.choose("Console")
keys.press("KPENTER")
soon(
    "the menu gives the screen to the console",
    lambda: says("login prompt has")() and browser("ActiveState") == "inactive",
)
picture("console")
keys.press("A", "D", "A")
soon("and the keyboard", lambda: "login: ada" in console())
check("the game hears none of it", says("login prompt has")())
keys.press("F12")
soon("F12 brings the page back", has_page, 1500)
picture("back", after=FIRST_PICTURE)

run("systemctl", "stop", "dicewise-tv.path", "dicewise-tv.service")
picture("dots")
finish()
