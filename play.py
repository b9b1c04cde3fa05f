"""Sets Dicewise up in .venv and opens the table in a browser: `python play.py`, with any flags of `dicewise play`.

It needs no `make`, and is written so that even a very old Python gets as far as saying that it is too old.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
from itertools import chain

HERE = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(HERE, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
READY = os.path.join(VENV, "play.ready")
OLDEST = (3, 11)
NEWEST = (3, 13) if sys.platform == "darwin" else (3, 14)  # That onnxruntime is made for, on every such computer.
# Run by a Python, this fails unless the libraries are made for it. On an Arm laptop, Windows needs one that is for x64.
SUITS = (
    "import sys, sysconfig; sys.exit(not (" + repr(OLDEST) + " <= sys.version_info[:2] <= " + repr(NEWEST) + ")"
    " or sysconfig.get_platform() in ('win32', 'win-arm64'))"
)
# Where there is no wheel, building one of these would take an hour and then fail.
COMPILED = "cffi,cryptography,lap,numpy,onnxruntime,opencv-python-headless,pi-heif,pillow"
ADVICE = (
    "Install Python 3.13 from python.org, beside any that you have, and start this again.\n"
    "On Windows take the installer that says 64-bit, even on an Arm laptop."
)


def refuse(message):
    sys.stderr.write("dicewise: " + message + "\n")
    sys.exit(2)


def attempt(*command):
    """Whether it worked, and what it said."""
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        return False, str(error)
    said = process.communicate()[0].decode(errors="replace")
    return process.returncode == 0, said.strip()


def venv_works():
    return attempt(PYTHON, "-c", "import sys, pip; sys.exit(sys.version_info < " + repr(OLDEST) + ")")[0]


def best_python():
    """This one if it suits, or else the newest that does. Failing that, a newer one may have its libraries by now."""
    versions = ["3." + str(minor) for minor in range(NEWEST[1], OLDEST[1] - 1, -1)]
    others = [["py", "-" + version] if os.name == "nt" else ["python" + version] for version in versions]
    for python in chain([[sys.executable]], others):
        if attempt(*chain(python, ["-c", SUITS]))[0]:
            return python
    if sys.version_info < OLDEST:
        refuse("this needs Python 3.11 or later, and this is " + platform.python_version() + ". " + ADVICE)
    return [sys.executable]


def make_venv():
    made, said = attempt(*chain(best_python(), ["-m", "venv", "--clear", VENV]))
    if not made:
        shutil.rmtree(VENV, ignore_errors=True)
        refuse("Python could not make " + VENV + ". On Debian or Ubuntu: sudo apt-get install python3-venv\n" + said)


def install():
    print("Installing Dicewise's libraries. This takes a minute, and needs the internet.")
    done, said = attempt(PYTHON, "-m", "pip", "install", "--quiet", "--only-binary", COMPILED, "--editable", HERE)
    missing = re.search(r"No matching distribution found for ([\w-]+)", said)
    if missing and missing.group(1) in COMPILED.split(","):
        refuse(missing.group(1) + " is not made for this Python or this computer. " + ADVICE)
    if not done:
        refuse("the libraries did not install. Check the network, and try again.\n" + said[-2000:])
    done, said = attempt(PYTHON, "-c", "import dicewise.vision")
    if not done:
        advice = " Install Microsoft's Visual C++ Redistributable, and try again." if "DLL" in said else ""
        refuse("the libraries installed, but do not load." + advice + "\n" + said[-2000:])
    open(READY, "w").close()


def set_up():
    """A .venv that this made is removed again unless it works."""
    if venv_works():
        if not os.path.exists(READY) or os.path.getmtime(READY) < os.path.getmtime(
            os.path.join(HERE, "pyproject.toml")
        ):
            install()
        return
    make_venv()
    try:
        install()
    except BaseException:
        shutil.rmtree(VENV, ignore_errors=True)
        raise


def main(words):
    set_up()
    start = "import sys; from dicewise.device.cli.main import main; sys.exit(main())"
    command = [PYTHON, "-c", start, "play"] + words  # noqa: RUF005 (an old Python cannot unpack into a list)
    if os.name != "nt":
        sys.stdout.flush()
        os.execv(PYTHON, command)
    game = subprocess.Popen(command)
    try:
        return game.wait()
    except KeyboardInterrupt:  # The game has had Ctrl+C too, and is saving.
        return game.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
