import re
from collections import Counter
from dataclasses import fields
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicewise.device.cli.main import main
from dicewise.device.games.registry import GAMES
from dicewise.device.settings.file import load_settings
from dicewise.device.settings.folders import settings_file
from dicewise.device.settings.schema import General, read_setting, schema, sections
from dicewise.device.settings.spelling import spell
from dicewise.game.errors import BadInput
from dicewise.game.mathdice.options import Options, TableName
from dicewise.game.maths.practice import TABLE_NAMES

CLEAN = """
mode = "match"
respond_seconds = 7.5
prove_seconds = "off"
names = ["Zoë", "Mary Ann"]
sound = false
lamp_pins = [
    17, 27,  # the front two
]
"""
LOOSE = """
# Our club
[MathDice]
Mode=MATCH  # no racing
Respond Seconds : 7,5 s

prove-seconds = Off,
NAMES = Zoë, Mary Ann
sound = no
lamp pins = 17 27
"""


def load(tmp_path, text, *sets, encoding="utf-8"):
    (tmp_path / "s.toml").write_bytes(text.encode(encoding))
    return load_settings(str(tmp_path / "s.toml"), sets)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_loose_file_from_windows_reads_as_the_clean_one(tmp_path, encoding):
    clean = load(tmp_path, CLEAN)
    assert clean.section(Options) == Options(mode="match", respond_seconds=7.5, prove_seconds=None)
    assert clean.general == General(names=("Zoë", "Mary Ann"), sound=False)
    assert load(tmp_path, LOOSE.replace("\n", "\r\n"), encoding=encoding) == clean


def test_a_word_processors_quotes_are_quotes(tmp_path):
    assert load(tmp_path, "target = “sum”\nnames = [“Ada”, “Bo”]").values == {"target": "sum", "names": ("Ada", "Bo")}


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ada (Y3), Bo (Y4)", ("Ada (Y3)", "Bo (Y4)")),
        ("(Y3) Ada; Bo [4],", ("(Y3) Ada", "Bo [4]")),
        ("[Ada [3], Bo (Y4)]", ("Ada [3]", "Bo (Y4)")),
        ("(Ada, Bo)", ("Ada", "Bo")),
        ('"Ada, Bo"', ("Ada", "Bo")),
        ('"Ada #1", "Bo, Jr"', ("Ada #1", "Bo, Jr")),
        ("'Ada', 'O'Neil'", ("Ada", "O'Neil")),
        ("D'Arcy, James'", ("D'Arcy", "James'")),
        ('"Big" Al, Bo "B"', ('"Big" Al', 'Bo "B"')),
        ("Ada,, Cy", ("Ada", "", "Cy")),
        ('["Ada [3]", "Bo #2"]', ("Ada [3]", "Bo #2")),
        ("""["'Ada'", "Bo,", "off", "Zo\\u00eb "]""", ("'Ada'", "Bo,", "off", "Zoë ")),
    ],
)
def test_names_are_kept_as_they_were_meant(tmp_path, typed, names):
    assert load(tmp_path, f"names = {typed}").general.names == names
    assert load(tmp_path, f"Mode : Race\nnames = {typed}  # 2 players, in order").general.names == names
    assert load_settings(None, [f"names={typed}"]).general.names == names


@pytest.mark.parametrize("rest", ["", "Mode : Race"], ids=["valid TOML", "among loose lines"])
def test_a_list_of_several_lines_ends_at_its_own_bracket(tmp_path, rest):
    settings = load(tmp_path, f'names = [  # see [1]\n"Ada [3]",\n"Bo"\n]\n{rest}\npoints = 2')
    assert (settings.general.names, settings.values["points"]) == (("Ada [3]", "Bo"), 2)


def test_valid_toml_means_what_toml_says(tmp_path):
    text = '[display]\nbrightness = 0x3\n[game]\nmathdice.points = 1_0\ncamera = """\n#1 film.mp4,"""'
    assert load(tmp_path, text).values == {"brightness": 3, "points": 10, "camera": "#1 film.mp4,"}


@pytest.mark.parametrize(
    "line", ["names = Ada #1, Bo #2", "names = Ada, Bo # 2", "names = A #red, B", "camera = f #2.mp4"]
)
def test_a_hash_that_may_be_part_of_a_name_is_asked_about(tmp_path, line):
    with pytest.raises(BadInput, match=r"line 1: .* would be a comment: put text that has a # in quotes"):
        load(tmp_path, line)


def test_a_bad_value_in_valid_toml_is_refused_by_its_line(tmp_path):
    with pytest.raises(BadInput, match="line 5: points must be a whole number, not 'many'"):
        load(tmp_path, '# points = 3\nnames = [\n"Ada"]\n[mathdice]\npoints = "many"\ndeals = 3')


def test_flags_beat_the_file_and_single_settings_beat_a_preset(tmp_path):
    options = load(tmp_path, "points = 2\npreset = club\ntarget = single", "points=3").section(Options)
    assert (options.points, options.target, options.operations, options.respond_seconds) == (3, "single", "basic", 30)


def test_the_usual_file_is_read_if_it_is_there():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("points = 9")
    assert load_settings().section(Options).points == 9


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pionts = 3", "unknown setting 'pionts': did you mean points?"),
        ("points = many", "points must be a whole number, not 'many'"),
        ("points = 0", "points must be 1 to"),
        ("points = 2.5", "a whole number"),
        ("points = true", "a whole number"),
        ("mode = fast", "one of race, match, together, practice"),
        ("respond_seconds = -1", "above 0"),
        ("respond_seconds = nan", "a number or off"),
        ("players = 41", "1 to 40"),
        ("buzzer_pins = 5, 8", "already used by the display"),
        ("target = product", "already set on line 1"),
        ("just words", "expected NAME = VALUE"),
    ],
)
def test_a_bad_line_is_refused_by_its_number_and_cause(tmp_path, line, cause):
    with pytest.raises(BadInput, match=f"s.toml, line 3: .*{re.escape(cause)}"):
        load(tmp_path, f"target = sum\n\n{line}\n")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--set colour=red", "unknown setting"),
        ("--set points", "NAME=VALUE"),
        ("--players 1", "2 to 8 players"),
        ("--players two", "a whole number"),
        ("--players 3 --set mode=practice", "1 player"),
        ("--game chess", "one of mathdice"),
        ("--settings nowhere.toml", "no such file"),
    ],
)
def test_a_bad_flag_exits_2_with_one_line(capsys, tmp_path, flags, cause):
    (tmp_path / "empty.txt").touch()
    assert main(["play", "--script", str(tmp_path / "empty.txt"), *flags.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_no_two_parts_claim_one_setting():
    names = Counter(item.name for section in sections() for item in fields(section))
    assert {"players", "display", "mode", "rows"} <= names.keys()
    assert [name for name, count in names.items() if count > 1] == []


def test_every_menu_choice_and_preset_is_valid_and_is_remembered_as_itself():
    assert get_args(TableName) == TABLE_NAMES
    for game in GAMES.values():
        offered = [(name, value) for name, values in game.choices.items() for value in values]
        for name, value in [*offered, *(item for preset in game.presets for item in preset.settings.items())]:
            value = (value,) if name in getattr(game.rules.options_type, "BY_SEAT", ()) else value
            assert read_setting(name, spell(value)) == (name, value)
            assert getattr(game.rules.options_type(**{name: value}), name) == value


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[3] / "docs" / "settings.md").read_text()
    assert [name for name in schema() if f"`{name}`" not in manual] == []


def is_a(value, kind):
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if get_origin(kind) is tuple:
        return type(value) is tuple and all(is_a(item, get_args(kind)[0]) for item in value)
    return any(is_a(value, option) for option in get_args(kind)) or type(value) is kind


VALUES = (
    st.text(max_size=8)
    | st.text("0123456789eE.,-_[]{}\"'=#\n ", max_size=12)
    | st.sampled_from(["9" * 5000, "[" * 3000])
)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(sorted(schema())) | st.text(max_size=5), VALUES)
def test_any_setting_is_read_or_refused_in_one_line(tmp_path_factory, name, value):
    folder = tmp_path_factory.getbasetemp()
    for read in (lambda: load(folder, f"{name} = {value}"), lambda: load_settings(None, [f"{name}={value}"])):
        try:
            values = read().values
        except BadInput as error:
            assert re.fullmatch(r".{10,400}", str(error))
            continue
        if name in schema():
            assert name in values or "{" in value  # That starts a table of other settings.
        for setting, meant in values.items():
            assert is_a(meant, schema()[setting]), (setting, meant)
