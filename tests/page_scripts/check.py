"""Type-checks and lints the page scripts: `make scripts`.

unchecked.txt lists the scripts that are older than these checks. Nothing is ever added to it.
"""

import re
import subprocess
import sys
from pathlib import Path

from tests.page_scripts.declarations import declarations

ROOT = Path(__file__).resolve().parents[2]
STATIC = "device/web/static"
FIRST_LINE = "// @ts-check\n"
TOOLS = (("typescript/bin/tsc",), ("eslint/bin/eslint.js", "--no-error-on-unmatched-pattern", STATIC))


def escapes(root):
    older = Path(__file__).with_name("unchecked.txt").read_text().split()
    for path in sorted((root / STATIC).rglob("*.*js")):
        name, text = path.relative_to(root / STATIC).as_posix(), path.read_text(encoding="utf-8")
        if path.suffix != ".js":
            yield f"{name}: a script's name must end in .js\n"
        elif not text.startswith(FIRST_LINE) and name not in older:
            yield f"{name}: a new script must start with {FIRST_LINE}"
        elif found := re.search(r"@ts-(nocheck|ignore|expect-error)", text):
            yield f"{name}: {found[0]} switches the check off\n"


def complaints(root=ROOT):
    (root / "build").mkdir(exist_ok=True)
    (root / "build" / "sent.d.ts").write_text(declarations())
    found = list(escapes(root))
    for tool, *arguments in TOOLS:
        ran = subprocess.run(["node", f"node_modules/{tool}", *arguments], cwd=root, capture_output=True, text=True)
        if ran.returncode:
            found.append(ran.stdout + ran.stderr or f"{tool} failed\n")
    return "".join(found)


if __name__ == "__main__":
    sys.exit(complaints() or None)
