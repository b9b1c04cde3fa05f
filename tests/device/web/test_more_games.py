"""MathDice Jr, Fill the Stairs and Qwixx in real Chromium, each to its end from the Roll button and the real reader."""

import pytest
from playwright.sync_api import expect

from dicewise.device.web import tray
from dicewise.game.junior.sums import ways
from dicewise.game.qwixx.keypad import USUAL_SKIP
from dicewise.game.stairs.adviser import best_step
from dicewise.models.render.tray import render_tray
from tests.device.web.browsing import PHONE, PROJECTOR, SHOTS, SIZES, join, look, tap
from tests.device.web.playing import playing

FEW_SIZES = {name: SIZES[name] for name in ("phone", "laptop")}
# One voice that is on the device and one that is not. `said` has what was spoken, and "stop" for each time it was cut.
VOICES = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => [
        { lang: "en-GB", localService: false, default: true },
        { lang: "en-GB", localService: true },
    ];
    speechSynthesis.speak = ({ text, voice }) => text && said.push(voice.localService ? text : "by a voice elsewhere");
    speechSynthesis.cancel = () => said.push("stop");
    0
"""


class Room:
    """Ada plays on the table page and Bo on a phone, with a scoreboard. The table's Roll button throws every die."""

    def __init__(self, visit, game, rolls):
        self._game, self._rolls, self._looked = game, rolls, set()
        self.table, self.board = visit(game.url, PHONE), visit(game.url + "scoreboard", PROJECTOR)
        self.table.evaluate(VOICES)
        self.table.get_by_label("Name of player 1").fill("Ada")
        (self.phone,) = join(visit, game, self.table, "Bo")
        self.table.keyboard.press("Escape")
        tap(self.table, "Start")
        expect(self.table.locator(".game")).to_be_visible()

    @property
    def state(self):
        return self._game.table.session.state

    @property
    def pages(self):
        return [self.phone if seat.name == "Bo" else self.table for seat in self.state.seats]

    def play(self, page, *buttons):
        """Tap, and wait until the pages show what came of it."""
        before = self.table.views[-1]["board"]
        tap(page, *buttons)
        self._until(lambda board: (board["play"], board["editor"]) != (before["play"], before["editor"]))

    def roll(self):
        """The values that were drawn, which the game is never told. It may ask, but its guess must be right."""
        self.play(self.table, "Roll")
        if self.table.views[-1]["board"]["editor"]:
            self.play(self.table, "That is right")
        return self._rolls[-1]

    def look(self, name):
        if name not in self._looked:
            self._looked.add(name)
            look(self.table, f"{name}-table", sizes=SIZES if SHOTS else FEW_SIZES)
            look(self.phone, f"{name}-seat", sizes=SIZES if SHOTS else {"phone": SIZES["phone"]})
            look(self.board, f"{name}-scoreboard", sizes={"projector": (1024, 768)})

    def said(self):
        return self.table.evaluate("said.splice(0)")

    def assert_over(self):
        for page in (self.table, self.phone, self.board):
            expect(page.locator(".scene h2")).to_contain_text("win")

    def _until(self, wanted):
        for _ in range(1500):
            moments = {page.views[-1]["board"]["moment"] for page in (self.table, self.phone)}
            if wanted(self.table.views[-1]["board"]) and len(moments) == 1:
                return expect(self.table.locator(".shaking")).to_have_count(0)
            self.table.wait_for_timeout(20)
        raise AssertionError(self.table.locator("body").inner_text())


@pytest.fixture
def room(visit, tmp_path, request, monkeypatch):
    rolls = []
    monkeypatch.setattr(tray, "render_tray", lambda dice, seed: rolls.append(list(dice)) or render_tray(dice, seed))

    def begin(*settings):
        running = playing(tmp_path, *settings)
        game = running.__enter__()
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        return Room(visit, game, rolls)

    return begin


def taps_for(terms):
    names = [name for term in terms for name in ("minus" if term < 0 else "plus", f"six-sided die showing {abs(term)}")]
    return [*names[1:], "OK"]


def test_mathdice_jr(room):
    room = room("game=junior", "track=4")
    while not room.state.winners:
        (_, target), *dice = room.roll()
        shown = room.state.on_show
        assert (shown.target, sorted(shown.values)) == (target, sorted(value for _, value in dice))
        while round := room.state.round:
            if not round.kept and room.state.played == 0:
                room.play(room.phone, *taps_for([next(value for value in round.free if value != target)]))
                assert any("Try again" in words for words in room.said())
                room.play(room.table, "Ada")
                room.look("junior-pad")
                room.play(room.table, *taps_for(ways(target, round.free)[0]))
                spoken = " ".join(room.said())
                assert "Ada keeps" in spoken
                assert not set(spoken) & set("0123456789+−")
                room.play(room.table, "Undo", "Take it back")
                after_undo = room.said()
                assert "stop" in after_undo
                kept = [words for words in after_undo[after_undo.index("stop") :] if "Ada keeps" in words]
                assert [words.split(":")[0] for words in kept] == ["Taken back"]
            room.play(room.phone, *taps_for(ways(target, round.free)[-1]))
        expect(room.board.locator(".dice-sum", has_text="★")).to_have_count(1 if shown.best else 0)
        room.look("junior-best")
    room.assert_over()


def test_fill_the_stairs(room):
    room = room("game=stairs", "steps=4")
    while not room.state.winners:
        room.roll()
        (_, tens), (_, ones) = room.roll()
        number = 10 * tens + ones
        assert (room.state.turn or room.state.closed).number == number
        assert not any(letter.isdigit() for letter in " ".join(room.said()))
        for seat in room.state.yet_to_place:
            if room.state.played == 2:
                room.look("stairs-place")
            room.play(room.pages[seat - 1], f"Step {best_step(room.state.settled[seat - 1], number, 'd10')}")
        if room.state.played == 1:
            expect(room.phone.get_by_role("img", name="the best step")).to_be_visible()
            room.look("stairs-best")
    room.assert_over()


def crossing(action, seat, taps):
    """The taps for the cross that skips the fewest numbers, with the answer to any question."""
    rows = action.sheets[seat - 1].rows
    cross = min(action.legal_writes(seat), key=lambda cross: rows[cross.row].skips(cross.number))
    asked = rows[cross.row].skips(cross.number) > USUAL_SKIP
    return [*taps(cross), f"Cross {cross.number}"] if asked else taps(cross)


def test_qwixx(room):
    room = room("game=qwixx")
    room.play(room.table, "Ada")
    while room.state.phase != "over":
        drawn = room.roll()
        assert sorted((f"{die.colour_name} d6", die.value) for die in room.state.dice) == sorted(drawn)
        if room.state.turn == 2:
            # Ada taps her sheet, and Bo uses the large keys.
            room.play(room.table, *crossing(room.state.action, 1, lambda cross: [f"{cross.number} {cross.row}"]))
            for _ in range(2):
                room.look("qwixx-action")
                room.play(room.phone, *crossing(room.state.action, 2, lambda cross: [cross.row.title(), cross.number]))
            assert [len(sheet.crosses) for sheet in room.state.sheets] == [1, 2]
            continue
        room.play(room.table, "Everyone is done", "Go on")
        room.play(*((room.table, "Ada passes") if room.state.active == 1 else (room.phone, "Pass")), "Pass")
    room.assert_over()
    expect(room.table.locator(".front .reviews")).to_contain_text("ended the game while behind")
    room.look("qwixx-over")
