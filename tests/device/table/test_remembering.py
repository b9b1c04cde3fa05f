"""A guest becomes a remembered player, and is then picked by a tile, on a simulated clock."""

import pytest

from dicewise.device.storage.class_list import read_class_list
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.history import read_history
from dicewise.device.storage.learning import learning_of
from dicewise.device.table import classroom as teach
from dicewise.device.table import requests as do
from dicewise.device.table.remembering import GuestGames, PickPlayer, Remember
from dicewise.device.table.table import Extras
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box
from tests.device.table.test_requests import ask, names, run
from tests.device.table.test_roster import join, lineup, whose


@pytest.fixture
def switch_on(tmp_path):
    def switch_on(*sets, listed=""):
        box = Box("points=1", *sets, data=tmp_path, extras=Extras(devices=Devices(tmp_path)), switched_on=True)
        return ask(box, teach.Bring(read_class_list(listed, "test"))) if listed else box

    return switch_on


def win(box, *players):
    """The first of them wins a race with the best answer."""
    ask(box, *(do.Rename(number, name) for number, name in enumerate(players, start=1)), do.Start())
    return box.play(BOOKLET, "send 1 28", "send 1 5^2+3")


def seated_ids(folder):
    return [[seat.player for seat in game.summary.seats] for game in read_history(folder).games.values()]


def tiles(box):
    return [tile["name"] for tile in box.board["lobby"]["tiles"]]


class TestAGuest:
    def test_a_new_name_is_offered_once_and_is_a_tile_after_a_restart(self, switch_on):
        box = ask(switch_on(), do.Rename(1, "Ada"))
        assert (box.board["guests"], run(box, GuestGames("Ada"))["count"]) == (["Ada"], 0)
        ask(box, Remember("Ada"))
        assert (box.board["guests"], box.board["lobby"]["remembered"]) == ([], [{"player": 1, "id": 1}])
        with pytest.raises(BadInput, match="remembered already"):
            ask(box, Remember("Ada"))
        ask(box, do.Rename(1, "")).switch_off()
        assert tiles(switch_on()) == ["Ada"]

    @pytest.mark.parametrize("name", ["", "Ada & Bo", "ZOË", "\u200e"])
    def test_nobody_a_pair_and_a_listed_name_are_not_offered(self, switch_on, name):
        box = switch_on(listed="Zoë")
        box.table.choice.rename(1, name)
        assert ask(box, do.AddPlayer()).board["guests"] == []

    def test_their_games_are_shown_and_then_count_as_their_progress(self, switch_on, tmp_path):
        box = win(win(win(switch_on(), "Ada", "Bo"), "Cy", "Bo"), "Bo", "ADA")
        ask(box, do.Pause(), do.Rename(2, "ada"))
        games = run(box, GuestGames("ada"))
        shown = [(game["title"], game["others"], game["score"], game["won"]) for game in games["newest"]]
        assert shown == [("MathDice", ["Bo"], 0, False), ("MathDice", ["Bo"], 1, True)]
        assert seated_ids(tmp_path) == [[None, None]] * 3
        ask(box, Remember("ada", games["up_to"])).switch_off()
        assert seated_ids(tmp_path) == [[1, None], [None, None], [None, 1]]
        history = read_history(tmp_path)
        assert (learning_of(history).of_each()[1]["rounds"], history.damaged_rows) == (1, [])
        assert [seat.player for seat in switch_on().state.seats] == [None, 1]

    def test_starting_afresh_leaves_those_games_alone(self, switch_on, tmp_path):
        ask(win(switch_on(), "Ada", "Bo"), do.Pause(), Remember("Ada")).switch_off()
        assert seated_ids(tmp_path) == [[None, None]]

    def test_the_game_that_has_just_ended_is_theirs_without_asking(self, switch_on, tmp_path):
        box = win(win(switch_on(), "Ada", "Bo"), "Ada", "Bo")
        assert (box.board["guests"], run(box, GuestGames("Ada"))["count"]) == (["Ada", "Bo"], 1)
        assert ask(box, Remember("Ada")).board["guests"] == ["Bo"]
        assert box.winners == [1]
        ask(box, do.Start()).switch_off()
        assert seated_ids(tmp_path) == [[None, None], [1, None], [1, None]]

    def test_a_deleted_players_name_is_in_no_list_of_games(self, switch_on):
        box = ask(win(win(switch_on(listed="Zebedee"), "Ada", "Zebedee"), "Ada", "Bo"), do.Pause())
        box.table.roster.listing.delete(1)
        assert [game["others"] for game in run(box, GuestGames("Ada"))["newest"]] == [["Bo"], ["Player 2"]]

    def test_their_phone_stays_theirs(self, switch_on):
        box = switch_on()
        phone = join(box, "Ada")
        ask(box, Remember("Ada"), do.Start())
        assert (whose(box, phone), box.state.seats[0].ids) == (["Ada"], (1,))

    def test_only_the_table_is_told_of_guests(self, switch_on):
        box = win(switch_on(), "Ada", "Bo")
        assert [box.view.board(viewer)["guests"] for viewer in ("scoreboard", 1)] == [[], []]


class TestTiles:
    def test_a_tap_fills_an_empty_place_and_then_adds_one(self, switch_on):
        box = ask(switch_on(listed="Ada\nSam\nSam\nBo"), PickPlayer(3), PickPlayer(3), PickPlayer(1), PickPlayer(4))
        assert (lineup(box), tiles(box)) == (["Sam (no. 3)", "Ada", "Bo"], ["Sam (no. 2)"])
        assert [seat.ids for seat in ask(box, do.Start()).state.seats] == [(3,), (1,), (4,)]

    def test_in_a_game_for_one_a_tap_changes_who_plays(self, switch_on):
        box = ask(switch_on("mode=practice", listed="Ada\nBo"), PickPlayer(1), PickPlayer(2))
        assert tiles(box) == ["Ada"]
        assert names(ask(box, do.Start())) == ["Bo"]

    def test_one_who_was_deleted_meanwhile_is_refused(self, switch_on):
        with pytest.raises(BadInput, match="deleted"):
            ask(switch_on(listed="Ada"), PickPlayer(2))

    def test_the_boxs_menu_steps_through_them_at_each_buzzer(self, switch_on):
        box = switch_on()
        assert "Names" not in box.board["menu"]["items"]
        ask(box, teach.Bring(read_class_list("Ada\nBo\nCy", "test"))).choose("NAMES").pad("# #")
        assert box.text == "P1 IS / Bo"
        box.choose("P2 IS").pad("#")
        assert lineup(box) == ["Bo", "Cy"]
        assert box.pad("#").text == "P2 IS / a guest"
        box.pad("# *").switch_off()
        assert [seat.ids for seat in ask(switch_on(), do.Start()).state.seats] == [(2,), (1,)]


@pytest.mark.parametrize(
    ("sets", "change", "problem"),
    [
        ((), do.RemovePlayer(2), "This game needs 2 players. Add a player, or let Dicewise play."),
        (("mode=shout",), do.RemovePlayer(2), "This game needs 2 players. Add a player."),
        (("game=qwixx", "players=5"), do.AddPlayer(), "This game has room for 5 players. Tap ✕ by a name."),
    ],
)
def test_the_first_screen_says_what_to_do_about_too_few_or_too_many(switch_on, sets, change, problem):
    assert ask(switch_on(*sets), change).board["lobby"]["problem"] == problem
