"""The menu, typed dice, faults and activities, from the keypad alone."""

import random

import pytest

from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen
from dicewise.device.ports import Fault, Pad, Pressed, Seen
from dicewise.device.table.activity import MenuEntry
from dicewise.device.table.table import Extras
from dicewise.game.dice import Die, Scene
from tests.benchmarks.soak import soak
from tests.device.playing import BOOKLET, Box


def deal(box):
    return box.game["target"], [die["value"] for die in box.game["dice"] if die["kind"] == "d6"]


def see(box, *, unsure=(), thrown=True):
    faces = [("d12", 7), ("d12", 6), ("d6", 5), ("d6", 2), ("d6", 3)]
    dice = tuple(Die(kind, value, id not in unsure, id, thrown) for id, (kind, value) in enumerate(faces, start=1))
    box.post(Seen(Scene(dice), box.now))
    return box


class TestMenu:
    def test_power_on_to_playing_is_one_key(self):
        assert Box(switched_on=True).pad("#").play(BOOKLET).game["phase"] == "claim"

    def test_players_join_by_buzzing_and_keep_their_own_buzzers_and_lamps(self):
        box = Box(switched_on=True).play("buzz 4", "buzz 1", "buzz 2", "buzz 1")
        assert box.view.lamps == (False, True, False, True)
        box.pad("##").play(BOOKLET, "buzz 1", "buzz 4")
        assert (box.statuses, box.view.lamps) == ([None, "typing"], (False, False, False, True))

    def test_the_last_choice_is_remembered(self, tmp_path):
        box = Box(data=tmp_path, switched_on=True).play("buzz 1").pad("#")
        box.choose("PRESET").choose("PRESET").choose("BOX PLAYS").choose("PLAY")
        again = Box(data=tmp_path, switched_on=True).pad("#")
        assert (again.state.options, again.state.seats) == (box.state.options, box.state.seats)
        assert (again.state.options.target, again.state.options.respond_seconds) == ("sum", 30)
        assert [seat.label for seat in again.state.seats] == ["P1", "BOX"]

    def test_a_later_edit_to_the_settings_file_or_a_flag_beats_what_is_remembered(self, tmp_path):
        Box(data=tmp_path, switched_on=True).choose("PRESET").choose("PLAY")
        (tmp_path / "s.toml").write_text("target = sum")
        box = Box("operations=basic", data=tmp_path, switched_on=True, file=str(tmp_path / "s.toml")).pad("#")
        options = box.state.options
        assert (options.target, options.operations, options.respond_seconds) == ("sum", "basic", None)

    def test_the_presets_come_round_to_the_booklet_again(self):
        box = Box(switched_on=True)
        assert [box.choose("PRESET").screen.bottom for _ in range(3)] == ["first steps", "club", "booklet"]

    def test_every_rule_can_be_set_from_the_keypad(self):
        box = Box(switched_on=True).choose("MODE").choose("RULES").choose("P2 SIGNS").choose("TIME TO PROVE").pad("*#")
        options = box.state.options
        assert (options.mode, box.state.operations_of(1), box.state.operations_of(2)) == ("match", "all", "basic")
        assert options.prove_seconds == 90

    def test_choosing_a_table_starts_its_drill_for_one(self):
        box = Box("players=3", switched_on=True).choose("RULES").choose("DRILL").pad("*#")
        assert (box.game["phase"], len(box.scores)) == ("search", 1)

    def test_the_game_can_be_changed(self):
        assert Box(switched_on=True).choose("GAME").choose("PLAY").board["game"] == "rolie-polie"

    def test_one_player_cannot_race(self):
        assert "CHECK PLAYERS" in Box(switched_on=True).play("buzz 1").pad("##").text

    def test_it_pauses_the_clock_and_ignores_buzzers_and_rolls(self):
        box = Box().play(BOOKLET).pad("#", held=True).play("wait 600", "buzz 1", "roll d12 1 1 d6 1 1 1")
        assert box.board["stopped"]
        assert (deal(box.pad("#")), box.statuses, box.seconds_left) == ((28, [5, 2, 3]), [None, None], 59.8)

    def test_a_game_in_progress_is_left_only_after_a_question(self):
        box = Box().play(BOOKLET).claim(1, 25).pad("#", held=True).choose("NEW GAME").pad("*")
        assert box.statuses == ["leading", None]
        assert box.pad("##").game["phase"] == "roll"

    def test_shutting_down_asks_and_saves_first(self, tmp_path):
        stored = []
        extras = Extras(power_off=lambda: stored.append(Box(data=tmp_path).game["entry"]["text"]))
        box = (
            Box(data=tmp_path, extras=extras).play(BOOKLET, "buzz 1", "keys 2").pad("#", held=True).choose("SHUT DOWN")
        )
        assert stored == []
        box.pad("#")
        assert stored == ["2"]


class TestDice:
    def test_an_unsure_die_is_asked_about_before_any_clock_starts_and_the_camera_learns(self):
        taught = []
        box = see(Box(extras=Extras(correct=taught.append)), unsure=[2]).play("wait 100")
        assert box.text.startswith("7 [6] 5 2 3")
        assert (deal(box.pad("9#")), box.seconds_left) == ((63, [5, 2, 3]), 59.9)
        assert [(die.id, die.kind, die.value) for die in taught] == [(2, "d12", 9)]

    def test_a_better_reading_or_a_new_roll_ends_the_question(self):
        assert deal(see(see(Box(), unsure=[2]), thrown=False)) == (42, [5, 2, 3])
        assert deal(see(Box(), unsure=[2]).play(BOOKLET)) == (28, [5, 2, 3])

    def test_a_correction_before_any_claim_restarts_the_round_and_teaches_only_that_die(self):
        taught = []
        box = see(Box(extras=Extras(correct=taught.append))).play("wait 20").pad("#", held=True).choose("DICE")
        assert (deal(box.pad("###4##")), box.seconds_left) == ((42, [5, 4, 3]), 59.9)
        assert [(die.id, die.value) for die in taught] == [(4, 4)]

    def test_typing_another_deal_teaches_nothing(self):
        taught = []
        box = see(Box(extras=Extras(correct=taught.append))).pad("#", held=True).choose("DICE").pad("12#11#1#1#1#")
        assert (deal(box), taught) == ((132, [1, 1, 1]), [])

    def test_a_correction_after_a_claim_voids_the_round_but_looking_does_not(self):
        box = Box().play(BOOKLET).claim(1, 25).pad("#", held=True).choose("DICE").pad("#####")
        assert box.statuses == ["leading", None]
        box.pad("#", held=True).choose("DICE").pad("8#####")
        assert (box.game["phase"], box.scores) == ("roll", [0, 0])

    @pytest.mark.parametrize("keys", ["13", "0", "#"])
    def test_a_number_that_is_not_on_the_die_is_refused(self, keys):
        box = Box().pad("#", held=True).choose("DICE").pad(keys)
        assert ("1 TO 12" in box.text, box.board["editor"]["at"], box.board["editor"]["text"]) == (True, 0, "")

    def test_dice_numbered_afresh_after_a_restart_are_not_taken_for_stored_ones(self, tmp_path):
        Box(data=tmp_path).play("roll d12 7 4 d6 5")
        assert see(Box(data=tmp_path), thrown=False).game["phase"] == "roll"


class TestFaults:
    def test_a_lost_camera_leads_to_typed_dice_and_is_taken_back(self):
        box = Box()
        box.post(Fault("camera", "CAMERA LOST", box.now))
        assert "CAMERA LOST ; TYPE DICE" in box.play("wait 5").text
        assert deal(box.pad("7#4#5#2#3#")) == (28, [5, 2, 3])
        box.post(Fault("camera", None, box.now))
        assert (deal(box.play("wait 61", "roll d12 1 2 d6 3 4 5")), box.board["faults"]) == ((2, [3, 4, 5]), [])

    def test_a_fault_is_named_and_its_message_swallows_no_buzz(self):
        box = Box().play(BOOKLET)
        box.post(Fault("buzzer 2", "BUZZER 2 STUCK", box.now))
        assert "BUZZER 2 STUCK" in box.text
        assert "P1:2_" in box.play("buzz 1").pad("2").text


class Listener:
    finished, closed = False, 0

    def __init__(self):
        self.heard = []

    def handle(self, event):
        self.heard += [event] if isinstance(event, Pad | Pressed) else []
        return []

    def panel(self, now):
        return Panel(Screen("LISTENING"), "Press any key.")

    def close(self):
        self.closed += 1


@pytest.mark.parametrize("raw", [True, False])
def test_an_activity_gets_the_keys_until_ok_is_held(raw):
    listener = Listener()
    box = Box(extras=Extras([MenuEntry("LISTEN", "Listen", lambda _: listener, raw)]), switched_on=True)
    box.choose("LISTEN").pad("A").pad("#", held=True).pad("B")
    assert [event.label if raw else event.key for event in listener.heard] == ["A" if raw else "up"]
    assert (listener.closed, box.board["menu"]["title"]) == (1, "Menu")


@pytest.mark.parametrize("display", ["64x16", "32x8"])
def test_a_short_soak(display):
    box = Box("players=3", f"display={display}")
    assert soak(box, random.Random(display), rounds=40) > 200
