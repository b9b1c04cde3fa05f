"""Every setting as a field of the set-up page. A game's rules hold from its next game, and the box's from a restart."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from dicewise.device.games.registry import GAMES
from dicewise.device.settings.changes import OF_THE_BOX, Changes
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.schema import schema, sections
from dicewise.device.settings.spelling import spell
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput

_CAMERAS = ["off", "pi", "0", "1", "2"]


def settings_form(choice: Choice, changes: Changes) -> dict[str, Any]:
    """Without the game, the players and the network, which the first screen has."""
    settings = changes.settings
    given = {name: value for section in sections() for name, value in vars(settings.section(section)).items()}
    texts = {name: spell(value) for name, value in given.items()} | choice.memory.chosen

    def field(name: str) -> dict[str, Any]:
        choices = _CAMERAS if name == "camera" else _choices(schema()[name])
        words = next((game.rule_words[name] for game in GAMES.values() if name in game.rule_words), None)
        return {
            "name": name,
            "rule": words and {"label": words.label, "values": words.values},
            "value": texts[name],
            "choices": choices and list(dict.fromkeys([*choices, texts[name]])),
            "fixed": name in OF_THE_BOX and name in settings.from_flags,
        }

    groups = [
        {"name": "box", "title": "The box", "fields": [field(name) for name in OF_THE_BOX if "_pin" not in name]},
        {"name": "pins", "title": "Its pins", "fields": [field(name) for name in OF_THE_BOX if "_pin" in name]},
        *({"name": name, "title": game.title, "fields": [*map(field, _rules(name))]} for name, game in GAMES.items()),
    ]
    return {
        "groups": [group for group in groups if group["fields"]],
        "starts": changes.starts,
        "trouble": changes.trouble,
    }


def change_settings(table: Table, changes: Changes, typed: Mapping[str, str]) -> bool:
    """All of them or, raising `BadInput`, none. Says whether the box now starts again."""
    known = {name for game in GAMES for name in _rules(game)}
    rules = {name: text for name, text in typed.items() if name in known}
    of_the_box = {name: text for name, text in typed.items() if name not in known}
    try:
        wanted = changes.checked(of_the_box)
        if rules:
            table.choice.pick_all(rules)
            table.keep_choice()
    except BadInput as error:
        raise BadInput(f"Nothing was saved, because {str(error).removesuffix('.')}.") from None
    if of_the_box:
        changes.ask_for(wanted)
    return bool(of_the_box)


def _rules(game: str) -> list[str]:
    return [field.name for field in fields(GAMES[game].rules.options_type)]


def _choices(kind: Any) -> list[str]:
    """None for a setting that is typed."""
    if kind is bool:
        return ["on", "off"]
    if get_origin(kind) is Literal:
        return [spell(value) for value in get_args(kind)]
    if type(None) in get_args(kind) and (others := _choices(get_args(kind)[0])):
        return ["off", *others]
    return []
