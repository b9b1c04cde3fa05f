import shutil

import pytest

from tests.page_scripts.check import ROOT, STATIC, complaints

SCRIPT = """// @ts-check
import { h } from "./dom.js";

/** @param {View<Qwixx.QwixxPlay>} view */
export const title = (view) => h("p", view.board.seats[0].name, view.play.sheets[0].rows.length);
"""
WRONG = {
    "field.js": (SCRIPT.replace(".name", ".nmae"), "Property 'nmae' does not exist"),
    "games-field.js": (SCRIPT.replace(".rows", ".columns"), "Property 'columns' does not exist"),
    "null.js": (SCRIPT.replace(".name", ".score.toFixed()"), "possibly 'null'"),
    "untyped.js": (SCRIPT.replace("/**", "/*"), "implicitly has an 'any' type"),
    "unused.js": (SCRIPT + "const spare = 1; // eslint-disable-line\n", "'spare' is assigned a value but never used"),
    "plain.js": (SCRIPT.replace("// @ts-check", "// New."), "plain.js: a new script must start with"),
    "off.js": (SCRIPT + "// @ts-nocheck\n", "off.js: @ts-nocheck switches the check off"),
    "other.mjs": (SCRIPT, "other.mjs: a script's name must end in .js"),
}


def test_each_wrong_script_is_caught_and_a_right_one_and_an_old_one_are_not(tmp_path):
    if not (ROOT / "node_modules").is_dir():
        pytest.skip("`make scripts` has not installed TypeScript and ESLint")
    (tmp_path / STATIC).mkdir(parents=True)
    for name in ("package.json", "tsconfig.json", "eslint.config.js", f"{STATIC}/dom.js"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name in ("node_modules", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / STATIC / "right.js").write_text(SCRIPT)
    for name, (script, _) in WRONG.items():
        (tmp_path / STATIC / name).write_text(script)
    said = complaints(tmp_path)
    assert [name for name, (_, complaint) in WRONG.items() if name not in said or complaint not in said] == []
    assert "right.js" not in said and "dom.js" not in said
