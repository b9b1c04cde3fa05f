"""The choice of the next game, as a page's form shows it."""

from dicewise.device.board import GameOption, Lobby, Option, Player, Remembered, Rule, Tile, Value
from dicewise.device.games.registry import GAMES
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.spelling import spell
from dicewise.device.table.lineup import no_opponent, numbers_of, seats_for
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput

MOST_TILES = 40  # Anybody else types their name.


class Lobbies:
    """Works each out again only when the choice, the game or the players have changed."""

    def __init__(self) -> None:
        self._made: tuple[object, Lobby] | None = None

    def lobby(self, table: Table) -> Lobby:
        made_from = table.choice.memory, _options_in_play(table), table.roster.register, table.roster.on_devices
        if self._made is None or self._made[0] != made_from:
            self._made = made_from, _lobby(table)
        return self._made[1]


def _options_in_play(table: Table) -> object:
    return table.playing.state.options if table.playing else None


def _lobby(table: Table) -> Lobby:
    choice = table.choice
    game, options, preset, roster = choice.game, choice.options, choice.preset, table.roster
    return Lobby(
        game=game.name,
        games=[
            GameOption(name=each.name, title=each.title, summary=each.summary, for_youngest=each.for_youngest)
            for each in GAMES.values()
        ],
        dice_needed=game.dice_needed(options),
        preset=preset.name if preset else None,
        presets=[Option(name=each.name, summary=each.summary) for each in game.presets],
        rules=[_rule(choice, name, _options_in_play(table)) for name in game.choices],
        opponent=spell(choice.opponent) if game.rules.seats_box(options) else None,
        no_opponent=no_opponent(choice),
        most=game.rules.seat_range(options)[-1],
        problem=_problem(choice),
        tiles=[Tile(id=pupil.id, name=roster.register.labels[pupil.id]) for pupil in roster.tiles()[:MOST_TILES]],
        remembered=[
            Remembered(player=seat.buzzer or 0, id=seat.ids[0]) for seat in roster.lineup if len(seat.ids) == 1
        ],
        on_devices=sorted({each.coming for each in roster.on_devices.values() if each.coming}),
        doubts=[Player(player=seat.buzzer or 0, name=name) for seat, name in roster.doubts()],
        activities=[Option(name=entry.label, summary=entry.summary) for entry in table.extras.activities],
        can_switch_off=table.extras.power_off is not None,
    )


def _rule(choice: Choice, name: str, in_play: object) -> Rule:
    value, by_seat = choice.value(name), choice.is_by_seat(name)
    values = choice.by_seat(name, len(numbers_of(choice))) if by_seat else [value]
    choices = dict.fromkeys(map(spell, (*choice.choices(name), *values)))  # The settings file may have others.
    words = choice.game.rule_words[name]
    return Rule(
        name=name,
        label=words.label,
        by_seat=by_seat,
        values=[spell(each) for each in values],
        choices=[Value(value=each, title=words.value(each), about=words.about.get(each, "")) for each in choices],
        waits=getattr(in_play, name, value) != value,
        idle=choice.game.idle(choice.options).get(name),
    )


def _problem(choice: Choice) -> str | None:
    try:
        seats_for(choice)
    except BadInput:
        allowed = choice.game.rules.seat_range(choice.options)
        if len(numbers_of(choice)) + bool(choice.opponent) < allowed[0]:
            box = "" if choice.opponent or no_opponent(choice) else ", or let Dicewise play"
            return f"This game needs {allowed[0]} players. Add a player{box}."
        return f"This game has room for {allowed[-1]} {'player' if allowed[-1] == 1 else 'players'}. Tap ✕ by a name."
    return None
