"""The choice of the next game, as a page's form shows it."""

from dicewise.device.board import GameOption, Lobby, Option, Player, Rule
from dicewise.device.games.registry import GAMES
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.spelling import spell
from dicewise.device.table.lineup import players_of, seats_for
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput


class Lobbies:
    """Works each out again only when the choice or the game has changed."""

    def __init__(self) -> None:
        self._made_from: object = None
        self._lineup: list[Player] = []
        self._lobby: Lobby | None = None

    def lineup(self, table: Table) -> list[Player]:
        choice, made_from = table.choice, (table.choice.memory, _options_in_play(table))
        if made_from != self._made_from:
            self._made_from, self._lobby, names = made_from, None, choice.names
            self._lineup = [Player(player=number, name=names.get(number, "")) for number in players_of(choice)]
        return self._lineup

    def lobby(self, table: Table) -> Lobby:
        self.lineup(table)
        self._lobby = self._lobby or _lobby(table)
        return self._lobby


def _options_in_play(table: Table) -> object:
    session = table.session
    if session is None or table.welcoming or session.standing.over:
        return None
    return session.state.options


def _lobby(table: Table) -> Lobby:
    choice = table.choice
    game, options, preset = choice.game, choice.options, choice.preset
    return Lobby(
        game=game.name,
        games=[
            GameOption(name=each.name, title=each.title, summary=each.summary, for_youngest=each.for_youngest)
            for each in GAMES.values()
        ],
        preset=preset.name if preset else None,
        presets=[Option(name=each.name, summary=each.summary) for each in game.presets],
        rules=[_rule(choice, name, _options_in_play(table)) for name in game.choices],
        opponent=spell(choice.opponent) if game.rules.seats_box(options) else None,
        most=game.rules.seat_range(options)[-1],
        problem=_problem(choice),
        activities=[Option(name=entry.label, summary=entry.summary) for entry in table.extras.activities],
        can_switch_off=table.extras.power_off is not None,
    )


def _rule(choice: Choice, name: str, in_play: object) -> Rule:
    value = choice.value(name)
    values = choice.by_seat(name, len(players_of(choice))) if name.startswith("seat_") else [value]
    choices = dict.fromkeys(map(spell, (*choice.game.choices[name], *values)))  # The settings file may have others.
    waits = getattr(in_play, name, value) != value
    return Rule(name=name, values=[spell(each) for each in values], choices=list(choices), waits=waits)


def _problem(choice: Choice) -> str | None:
    try:
        seats_for(choice)
    except BadInput as error:
        return f"{error}."
    return None
