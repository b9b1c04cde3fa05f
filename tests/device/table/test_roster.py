"""Who is playing, and whose each device is, on a simulated clock."""

import pytest

from dicewise.device.storage.class_list import read_class_list
from dicewise.device.storage.devices import Devices, digest
from dicewise.device.storage.names import name_key, without_accents
from dicewise.device.table import classroom as teach
from dicewise.device.table import requests as do
from dicewise.device.table.table import Extras
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box
from tests.device.table.test_requests import ask, names, run


@pytest.fixture
def switch_on(tmp_path):
    def switch_on(*sets, listed=""):
        box = Box(*sets, data=tmp_path, extras=Extras(devices=Devices(tmp_path)), switched_on=True)
        return ask(box, teach.Bring(read_class_list(listed, "test"))) if listed else box

    return switch_on


def join(box, name="", **more):
    return digest(run(box, do.Join(name, **more)))


def whose(box, *devices):
    return [own.name if (own := box.view.devices.get(device)) else None for device in devices]


def offers(box, name=None):
    return [offer["name"] for offer in run(box, do.Offers(name))]


def lineup(box):
    return [each["name"] for each in box.board["lineup"]]


def move(box, device, text):
    return ask(box, do.FromDevice(device, do.SendMove("", box.board["moment"], 0, text)))


class TestNames:
    @pytest.mark.parametrize(
        "typed", ["zoë o’neil-li", "ZOË O\u02bcNEIL–LI", "Zoe\u0308  O`Neil - Li\u200e", "ZoëO\u00b4Neil\u2011Li"]
    )
    def test_spellings_that_are_one_name(self, typed):
        assert name_key(typed) == name_key("Zoë O'Neil-Li")

    @pytest.mark.parametrize(("typed", "listed"), [("Zoe", "Zoë"), ("Soren", "Søren"), ("Lukasz", "Łukasz")])
    def test_accents_are_asked_about(self, typed, listed):
        assert name_key(typed) != name_key(listed)
        assert without_accents(typed) == without_accents(listed)

    def test_only_a_name_that_is_in_doubt_is_asked_about(self, switch_on):
        box = switch_on(listed="Zoë\nSam\nSam\nAda")
        asked = [offers(box, name) for name in ("zoe", "Zoë", "Sam", "Ada & Gran", "Cy")]
        assert asked == [["Zoë"], [], ["Sam (no. 2)", "Sam (no. 3)"], ["Ada"], []]

    def test_a_part_of_a_name_is_asked_about_within_the_class_whose_lesson_it_is(self, switch_on):
        own = "Ada King", "Tom O'Neil", "Sam", "Sam B", "Zoë", "Benjamin Li"
        others = "Ada & Bo", "Tom Reed", "Priya Shah"
        rows = [*(f"{name},4A" for name in own), *(f"{name},4B" for name in others)]
        box = ask(switch_on(listed="\n".join(["Name,Class", *rows])), teach.StartMatch([1, 2, 3, 4, 5]))
        wanted = {
            "ada": ["Ada King"],
            "Tom": ["Tom O'Neil"],
            "tom o": ["Tom O'Neil"],
            "Sam": ["Sam", "Sam B"],
            "Zoe Hart": ["Zoë"],
            "Ben": ["Benjamin Li"],
            "Priya": [],
            "Sam B": [],
            "Ada Moss": [],
            "Be": [],
        }
        assert {typed: offers(box, typed) for typed in wanted} == wanted
        with pytest.raises(BadInput, match="Are you Ada King"):
            join(box, "ada")
        assert whose(box, join(box, "sam b"), join(box, "Tom", new=True)) == ["Sam B", "Tom"]
        join(box, "priya shah")
        assert box.state.seats[-1].ids == (10,)

    def test_somebody_else_of_that_name_is_a_guest_who_can_be_told_apart(self, switch_on):
        box = switch_on(listed="Zoë\nSam\nSam")
        assert whose(box, join(box, "Zoe", new=True), join(box, "Sam", new=True)) == ["Zoe", "Sam (P2)"]
        assert [seat.ids for seat in ask(box, do.Start()).state.seats] == [(), ()]

    def test_the_first_screen_asks_too(self, switch_on):
        box = ask(switch_on(listed="Zoë\nSam\nSam"), do.Rename(1, "Zoe"), do.Rename(2, "Sam"))
        doubts = box.board["lobby"]["doubts"]
        assert doubts == [{"player": 1, "name": "Zoë"}, {"player": 2, "name": "Sam (no. 3)"}]
        ask(box, *(do.Rename(**doubt) for doubt in doubts))
        assert (box.board["lobby"]["doubts"], [seat.ids for seat in ask(box, do.Start()).state.seats]) == (
            [],
            [(1,), (3,)],
        )

    @pytest.mark.parametrize("game", ["mathdice", "rolie-polie", "qwixx", "junior", "stairs"])
    def test_every_game_tells_namesakes_apart_and_takes_a_new_name_at_once(self, switch_on, game):
        box = ask(switch_on(f"game={game}", "names=Sam,Sam"), do.Start())
        assert names(box) == ["Sam (no. 1)", "Sam (no. 2)"]
        ask(box, teach.Change(2, "Sam K", "", "0"))
        assert names(box) == [seat.name for seat in box.state.seats] == ["Sam", "Sam K"]

    def test_undo_brings_back_neither_an_old_name_nor_a_new_level(self, switch_on):
        box = ask(switch_on("names=Ada,Bo", "mode=match"), do.Start()).play(BOOKLET, "send 1 pass")
        ask(box, teach.Change(1, "Addy", "add", "0")).play("keys undo ok")
        assert (box.state.seats[0].name, box.game["levels"]) == ("Addy", ["all", "all"])
        assert box.play("keys ok", BOOKLET).game["levels"] == ["add", "all"]


class TestDevices:
    def test_one_plays_the_stored_game_at_its_old_number_and_the_next_at_its_new_one(self, switch_on):
        box = switch_on("names=Ada,Bo")
        bo = join(box, "Bo")
        ask(box, do.Start()).play(BOOKLET).switch_off()
        box = switch_on("names=Bo,Ada")
        assert box.board["lobby"]["on_devices"] == [1]
        assert move(ask(box, do.Resume()), bo, "25").game["claims"] == [None, "25"]
        assert move(ask(box, do.Start()).play(BOOKLET), bo, "25").game["claims"] == ["25", None]

    def test_one_whose_player_waits_cannot_move_for_whoever_has_their_number(self, switch_on):
        ask(switch_on("names=Ada,Bo"), do.Start()).play(BOOKLET).switch_off()
        box = ask(switch_on("names=Cy,Bo"), do.Resume())
        cy = join(box, "Cy")
        assert (box.view.devices[cy].player, box.view.devices[cy].seat) == (3, None)
        with pytest.raises(BadInput, match="next game"):
            move(box, cy, "25")

    def test_a_guests_keeps_its_name_beside_the_names_of_the_settings(self, switch_on):
        box = switch_on("names=Ada,Bo")
        cy = join(box, "Cy")
        box.switch_off()
        box = switch_on("names=Bo,Ada")
        assert (whose(box, cy), lineup(box)) == (["Cy"], ["Bo", "Ada", "Cy"])

    def test_one_stays_while_its_name_is_retyped_and_never_goes_to_another_listed_player(self, switch_on):
        box = switch_on(listed="Ada, Bo")
        bo, al = join(box, "Bo"), join(box, "Al")
        assert whose(ask(box, do.Rename(1, ""), do.Rename(1, "Al")), bo, al) == ["Al (P1)", "Al (P2)"]
        assert whose(ask(box, do.Rename(1, "Alf")), bo, al) == ["Alf", "Al"]
        assert whose(ask(box, do.Rename(1, "Ada")), bo, al) == [None, "Al"]

    def test_a_guest_who_is_renamed_for_the_next_game_plays_on_in_this_one(self, switch_on):
        box = switch_on()
        bo = join(box, "Bo")
        ask(box, do.Start()).play(BOOKLET)
        ask(box, do.Rename(1, "Bobby"))
        assert (move(box, bo, "25").game["claims"], offers(box)) == (["25", None], ["Player 2"])
        assert whose(ask(box, do.Start()), bo) == ["Bobby"]

    def test_a_new_match_keeps_those_whose_players_are_in_it_and_still_together(self, switch_on):
        box = ask(switch_on(listed="Ada & Bo\nCy\nDi\nEd"), teach.StartMatch([1, 2, 3, 4, 5]))
        devices = [join(box, name) for name in ("Ada", "Cy", "Di")]
        ask(box, teach.Pair([1]), teach.StartMatch([5, 3, 2, 1], in_pairs=True))
        assert whose(box, *devices) == ["Bo & Ada", "Ed & Cy", None]
        assert whose(ask(box, teach.StartMatch([1, 2, 3, 4])), *devices) == [None, "Cy", None]

    def test_an_offer_that_has_changed_hands_is_refused(self, switch_on):
        box = ask(switch_on(listed="Ada, Bo, Cy"), teach.StartMatch([1, 2]), teach.StartMatch([3, 2]))
        with pytest.raises(BadInput, match="has gone"):
            join(box, player=1, shown="Ada")

    def test_the_file_holds_no_name(self, switch_on, tmp_path):
        join(switch_on(), "Zebedee")
        assert "zebedee" not in (tmp_path / "devices.json").read_text().lower()


class TestPairs:
    def test_two_who_type_both_names_share_one_seat(self, switch_on):
        box = ask(switch_on(listed="Name,Level\nAda,add\nBo,\nCy,"), teach.StartMatch([1, 2, 3]))
        assert whose(box, join(box, "bo and ada")) == ["Bo & Ada"]
        assert (names(box), box.game["levels"]) == (["Bo & Ada", "Cy"], ["add", "all"])

    def test_once_the_game_has_begun_they_are_a_pair_from_the_next(self, switch_on):
        box = ask(switch_on(listed="Ada, Bo, Cy"), teach.StartMatch([1, 2, 3])).play(BOOKLET)
        device = join(box, "Ada & Bo")
        assert (whose(box, device), names(box)) == (["Ada"], ["Ada", "Bo", "Cy"])
        assert whose(ask(box, do.Start()), device) == ["Ada & Bo"]

    def test_one_in_the_settings_is_listed_as_two(self, switch_on):
        assert [seat.ids for seat in ask(switch_on("names=Ada & Bo,Cy"), do.Start()).state.seats] == [(1, 2), (3,)]

    def test_no_seat_holds_three(self, switch_on):
        with pytest.raises(BadInput, match="one player or two"):
            switch_on(listed="Ada & Bo & Cy")
        with pytest.raises(BadInput, match="more than one name"):
            ask(switch_on(listed="Ada"), teach.Change(1, "Ada & Bo", "", "0"))
        assert [(each.name, each.paired) for each in read_class_list("Ada, Bo and Cy", "test")][1:] == [
            ("Bo", False),
            ("Cy", False),
        ]


class TestDeleting:
    @pytest.mark.parametrize("game", ["mathdice", "rolie-polie", "qwixx", "junior", "stairs"])
    def test_seat_and_device_go_from_any_game_and_stay_gone(self, switch_on, game):
        box = switch_on(f"game={game}", "names=Ada,Bo,Cy")
        devices = join(box, "Bo"), join(box, "Cy")
        ask(box, do.Start(), teach.Delete(2))
        assert (names(box), lineup(box), whose(box, *devices)) == (["Ada", "Cy"], ["Ada", "Cy"], [None, "Cy"])
        assert "P2" not in box.text
        box.switch_off()
        assert [seat.name for seat in switch_on().journal.stored_game().seats] == lineup(switch_on()) == ["Ada", "Cy"]

    def test_a_partner_plays_on_alone_with_their_device_and_level(self, switch_on):
        box = ask(switch_on(listed="Name,Level\nAda,add\nBo,\nCy,"), teach.StartMatch([1, 2, 3], in_pairs=True))
        device = join(box, "Ada")
        ask(box, teach.Delete(1)).play(BOOKLET)
        assert (whose(box, device), lineup(box), box.game["levels"]) == (["Bo"], ["Bo", "Cy"], ["all", "all"])

    def test_guests_go_the_same_way(self, switch_on):
        box = ask(switch_on(listed="Ada, Bo"), teach.StartMatch([1, 2]))
        device = join(box, "Gran")
        ask(box, teach.DeleteGuests())
        assert (names(box), lineup(box), box.table.extras.devices.owners) == (["Ada", "Bo"], ["Ada", "Bo"], {})
        assert whose(box, device) == [None]

    def test_a_game_with_nobody_left_is_over(self, switch_on):
        box = ask(switch_on("mode=match"), do.Rename(1, "Ada"), do.Rename(2, "Bo"), do.Start())
        ask(box.play(BOOKLET, "send 1 5^2+3=28"), teach.DeleteGuests())
        assert (box.board["choosing"], box.board["play"], box.board["seats"]) == (True, None, [])
        assert box.journal.stored_game().state.round is None


class TestRestarting:
    def test_a_move_that_could_not_be_played_is_refused_at_once(self, switch_on):
        ask(switch_on("mode=match"), do.Start()).play(BOOKLET).switch_off()
        box = switch_on()
        with pytest.raises(BadInput, match="exactly once"):
            ask(box, do.SendMove("a", box.board["moment"], 1, "5+5=10"))

    @pytest.mark.parametrize(
        ("game", "lines", "text"),
        [
            ("rolie-polie", ["buzz 1", "roll d6 3 4", "roll d6 2 6"], "7 up"),
            ("qwixx", ["buzz 1", "roll d6 white 3 4 red 2 yellow 5 green 1 blue 6"], "7 red"),
            ("junior", ["roll d12 5 d6 1 2 3 4 5"], "5"),
            ("stairs", ["roll d10 4", "roll d10 2"], "5"),
        ],
    )
    def test_any_games_move_is_kept_for_when_it_goes_on(self, switch_on, game, lines, text):
        ask(switch_on(f"game={game}"), do.Start()).play(*lines).switch_off()
        box = switch_on()
        assert ask(box, do.SendMove("a", box.board["moment"], 2, text)).scores == [0, 0]
        assert box.choose("RESUME").scores == [0, 1]


def test_each_seat_sees_all_of_its_own_time_from_the_start(switch_on):
    box = ask(switch_on(listed="Name,Extra time\nAda,30\nBo,\nCy,10"), teach.StartMatch([1, 2, 3])).play(BOOKLET)

    def left():
        clocks = (box.view.board(viewer)["play"]["clock"] for viewer in (1, 2, 3, "scoreboard"))
        return [clock and round(clock["left_ms"] / 1000) for clock in clocks]

    assert left() == [90, 60, 70, 60]
    box.play("wait 65")
    assert left() == [25, None, 5, None]
    box.play("wait 10")
    assert left() == [15, None, None, None]
