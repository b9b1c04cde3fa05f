"""What pages ask of the table, and what they are shown, on a simulated clock."""

import pytest

from dicewise.device.ports import Asked
from dicewise.device.storage.devices import digest
from dicewise.device.table import requests as do
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box

ROLIE = ("game=rolie-polie", "names=Ada,Ben")
FOUR_DICE = ("roll d6 3 4", "roll d6 2 6")


def run(box, request):
    box.post(asked := Asked(request, box.now))
    return asked.outcome.result(timeout=0)


def ask(box, *requests):
    for request in requests:
        run(box, request)
    return box


def names(box):
    return [card["name"] for card in box.board["seats"]]


class TestMoves:
    def test_one_that_is_sent_twice_counts_once_even_after_a_power_cut(self, tmp_path):
        box = Box(data=tmp_path).play(BOOKLET, "send 1 25")
        too_far = do.SendMove("a", box.board["moment"], 2, "3")
        ask(box, too_far).play("wait 6")
        assert ask(box, too_far).statuses == ["leading", None]
        again = Box(data=tmp_path).play("wait 6")
        assert ask(again, too_far).statuses == ["leading", None]
        assert ask(again, do.SendMove("b", too_far.moment, 2, "3")).state.round.player(2).out

    def test_one_that_was_meant_for_another_action_is_refused(self):
        box = Box(*ROLIE).play(*FOUR_DICE)
        late = do.SendMove("a", box.board["moment"], 1, "6 up")
        with pytest.raises(BadInput, match="Too late"):
            ask(box.play("keys ok"), late)
        assert box.scores == [0, 0]

    def test_none_lands_in_the_keypads_question(self):
        box = Box(*ROLIE).play(*FOUR_DICE, "send 1 7 up", "keys undo")
        moment = box.board["moment"]
        for request in (do.SendMove("a", moment, 2, "7 up"), do.Say(moment, "ok"), do.PressBuzzer(moment, 2)):
            with pytest.raises(BadInput, match="question"):
                ask(box, request)
        assert box.scores == [1, 0]

    def test_the_tables_ok_does_not_send_what_somebody_is_typing(self):
        box = Box("mode=match").play(BOOKLET, "buzz 1", "keys 2")
        with pytest.raises(BadInput, match="Player 1 is still at the keypad"):
            ask(box, do.Say(box.board["moment"], "ok"))

    def test_a_second_verdict_does_not_fall_on_the_next_player(self):
        box = Box("proof=spoken").play(BOOKLET, "send 1 25", "send 2 28")
        wrong = do.Say(box.board["moment"], "pass", seat=2)
        with pytest.raises(BadInput, match="Too late"):
            ask(box, wrong, wrong)
        assert box.statuses == ["proving", "out"]


class TestWhatIsShown:
    def test_undo_names_all_that_goes_and_happens_once(self):
        box = Box("names=Ada,Ben").play(BOOKLET, "send 1 28", "send 1 5^2+3", "roll d12 2 2 d6 1 1 1")
        undo = box.board["undo"]
        words = " ".join(undo["takes_back"])
        assert all(part in words for part in ("point for Ada", "roll", "from 1 to 0", "not played again"))
        with pytest.raises(BadInput, match="Something else"):
            ask(box, do.Undo(undo["number"]), do.Undo(undo["number"]))
        assert box.scores == [0, 0]

    def test_a_message_stays_until_the_game_moves_on(self):
        box = Box("names=Ada,Ben").play(BOOKLET, "send 1 28", "send 1 5^2+3", "wait 600")
        assert (box.board["message"][:12], box.board["tone"]) == ("Ada is right", "good")
        assert box.play(BOOKLET).board["message"] is None

    def test_only_the_table_gets_the_menu_and_what_undo_would_do(self):
        box = Box("mode=match").play(BOOKLET, "send 1 5^2+3=28", "keys menu")
        assert box.board["lobby"] and box.board["undo"]
        assert {box.view.board(viewer)[part] for viewer in ("scoreboard", 2) for part in ("lobby", "undo")} == {None}

    def test_the_picture_is_of_no_new_game_and_of_no_dice_that_were_tapped_in(self):
        box = Box().play(BOOKLET)
        assert box.board["pictured"]
        assert not ask(box, do.Start()).board["pictured"]
        box.play(BOOKLET, "send 1 pass", "send 2 pass")
        ask(box, do.Dice(box.board["moment"], [7, 3, 5, 2, 3]))
        assert (box.game["target"], box.board["pictured"]) == (21, False)

    @pytest.mark.parametrize("values", [[7, 4], [13, 4, 5, 2, 3], [7, 4, 0, 2, 3], [], [1] * 6])
    def test_dice_that_will_not_do_are_refused(self, values):
        box = Box()
        with pytest.raises(BadInput):
            ask(box, do.Dice(box.board["moment"], values))
        assert box.game["phase"] == "roll"

    def test_help_stops_a_clock_but_does_not_end_somebody_elses_pause(self):
        box = ask(Box().play(BOOKLET), do.StopClock(on=True)).play("wait 100")
        assert ask(box, do.StopClock(on=False)).seconds_left == 59.9
        assert ask(box, do.StopClock(on=True), do.Pause(), do.StopClock(on=False)).board["paused"]


class TestNextGame:
    def test_names_and_rules_are_remembered_as_they_were_typed(self, tmp_path):
        box = Box(data=tmp_path, switched_on=True)
        ask(box, do.AddPlayer(), do.Rename(1, "  Lee,   Jr. "), do.Rename(3, "off"), do.RemovePlayer(2))
        ask(box, do.Choose("preset", "club"), do.Choose("opponent", "easy"), do.Choose("points", "2"))
        again = ask(Box(data=tmp_path, switched_on=True), do.Start())
        assert names(again) == ["Lee, Jr.", "off", "Dicewise"]
        assert (again.state.options.target, again.state.options.points) == ("sum", 2)

    @pytest.mark.parametrize(
        "bad", [do.Choose("points", "0"), do.Choose("camera", "x"), do.Rename(1, "x" * 61), do.Rename(9, "Zed")]
    )
    def test_a_choice_that_will_not_do_changes_nothing(self, bad):
        box = Box(switched_on=True)
        before = box.board
        with pytest.raises(BadInput):
            ask(box, bad)
        assert box.board == before

    def test_a_change_in_mid_game_is_said_to_wait(self):
        box = ask(Box().play(BOOKLET), do.Pause(), do.Choose("points", "2"))
        assert [rule["name"] for rule in box.board["lobby"]["rules"] if rule["waits"]] == ["points"]
        assert ask(box, do.Resume()).game["points"] == 4

    def test_a_game_with_fewer_items_leaves_the_boxs_menu_whole(self):
        box = ask(Box(switched_on=True).choose("RULES").pad("A"), do.Choose("game", "rolie-polie"))
        assert box.board["menu"]["at"] == len(box.board["menu"]["items"]) - 1


class TestJoining:
    def join(self, box, *typed):
        devices = [digest(run(box, do.Join(name))) for name in typed]
        return [box.view.devices[device].player for device in devices]

    def test_a_name_finds_its_player_then_a_seat_with_no_name_then_a_new_one(self):
        box = Box("names=Ada", switched_on=True)
        assert self.join(box, "Ben", " ADA ", "Cy") == [2, 1, 3]
        assert names(ask(box, do.Start())) == ["Ada", "Ben", "Cy"]

    def test_a_name_that_has_a_device_is_refused(self):
        with pytest.raises(BadInput, match="Ada has a device already"):
            self.join(Box(switched_on=True), "Ada", "ada")

    def test_phones_and_buzzers_do_not_push_each_other_out(self):
        box = Box(switched_on=True).play("buzz 1", "buzz 2").pad("#")
        assert self.join(box, "Cy") == [3]
        assert names(box.play("buzz 2").pad("##")) == ["Player 2", "Cy"]

    def test_a_game_that_waits_for_its_first_roll_still_has_room(self):
        box = Box()
        assert self.join(box, "Ada", "Ben", "Cy") == [1, 2, 3]
        assert names(box) == ["Ada", "Ben", "Cy"]

    def test_in_mid_game_a_seat_can_be_taken_over_and_a_newcomer_waits(self):
        box = Box("names=Ada").play(BOOKLET)
        assert self.join(box, "Ada") == [1]
        assert [seat["name"] for seat in run(box, do.Offers())] == ["Player 2"]
        assert self.join(box, "Cy") == [3]
        with pytest.raises(BadInput, match="next game"):
            ask(box, do.SendMove("a", box.board["moment"], 3, "28"))
