"""The television's voice, with a stand-in for Piper's command. tests/emulated/speech.sh has the real one."""

import asyncio
import sys

import pytest

from dicewise.device.web.piper import MAX_LETTERS, Piper, piper_command
from tests.device.web.conftest import until, view

PIPER = """
import pathlib, sys, wave
for number, line in enumerate(sys.stdin):
    with open(sys.argv[1], "a") as heard:
        heard.write(line)
    if "crash" in line:
        sys.exit("Killed")
    path = pathlib.Path(sys.argv[-1], f"{number}.wav")
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(line.encode("utf-16-le"))
    print("INFO:__main__:Wrote", path, file=sys.stderr, flush=True)
"""


@pytest.fixture
def heard(tmp_path):
    (tmp_path / "heard").touch()
    return tmp_path / "heard"


def stand_in(heard):
    return [sys.executable, "-c", PIPER, str(heard)]


def saying(*texts):
    said = [{"key": f"0 {text}", "text": text, "aloud": text} for text in texts]
    return view(said=said, paused=False, stopped=False, over=False, undo=None, question=None, seats=[])


async def test_a_sentence_is_one_line_of_words_and_is_worked_out_once(heard):
    piper = Piper(stand_in(heard))
    sounds = [await piper.say(words) for words in ("Zoë\n[[wins]].", "...", "Zoë\n[[wins]].", "a" * 1000)]
    await piper.close()
    assert (sounds[0][:4], sounds[1], sounds[2]) == (b"RIFF", None, sounds[0])
    assert heard.read_text().splitlines() == ["Zoë wins .", "a" * MAX_LETTERS]


async def test_a_piper_that_dies_is_started_again_but_not_for_ever(heard):
    piper = Piper(stand_in(heard))
    assert (await piper.say("crash"), bool(await piper.say("Hello")), piper.works) == (None, True, True)
    for _ in range(4):
        await piper.say("crash")
    await piper.close()
    assert (piper.works, heard.read_text().count("crash")) == (False, 4)


def test_only_a_voice_that_is_installed_is_run_and_at_the_lowest_priority(monkeypatch, tmp_path):
    assert piper_command("american") is None
    monkeypatch.setenv("DICEWISE_VOICES", str(tmp_path))
    (tmp_path / "en_US-ljspeech-medium.onnx").touch()
    assert (piper_command("american")[:3], piper_command("british"), piper_command("off")) == (
        ["nice", "-n", "19"],
        None,
        None,
    )


async def test_only_what_holds_is_spoken_and_the_table_leaves_the_speaking_to_the_television(serve, heard):
    site = serve(voice=stand_in(heard))
    async with site.browser() as browser, browser.ws_connect("/live/table") as table:
        await until(table, lambda message: message["speaks"])
        site.pages.show(saying("Ada wins."))
        await until(table, lambda message: "said" in message["board"])
        async with browser.ws_connect("/live/tv") as television:
            assert (await television.receive_json())["prompt"]["speaks"]
            await until(table, lambda message: not message["speaks"])
            site.pages.show(saying("Roll the dice."))
            await until(television, lambda message: message["board"]["said"][0]["text"] == "Roll the dice.")
            keys = ("0 Ada wins.", "0 Roll the dice.", "anything at all")
            replies = await asyncio.gather(*(browser.get("/tv/voice", params={"key": key}) for key in keys))
            assert [reply.status for reply in replies] == [204, 200, 204]
        await until(table, lambda message: message["speaks"])
    assert heard.read_text() == "Roll the dice.\n"
