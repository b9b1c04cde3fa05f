import subprocess
import sys

import numpy as np
import pytest

from dicewise.models import finder
from dicewise.models.reader import FACES, Reader, Sort
from dicewise.models.render.numerals import engraved_font
from dicewise.models.render.tray import render_tray
from dicewise.models.training import batches, patches, spreads
from dicewise.models.training.examples import decode
from dicewise.models.training.studio import Studio
from dicewise.models.views import close
from dicewise.vision import DiceReader


@pytest.fixture(scope="module")
def drawn():
    rng = np.random.default_rng(0)
    studio = Studio(rng, [[engraved_font(rng) for _ in range(5)]])
    dice = [patch for _ in range(60) for patch in patches.die_patches(studio, 2)]
    return dice + [patches.empty_patch(studio) for _ in range(20)], [spreads.spread(studio) for _ in range(20)]


def test_rendered_labels_agree_with_what_the_reader_sees(drawn):
    reader = Reader()
    plain = [patch for patch in drawn[0] if patch.legible and patch.foremost and patch.sort < Sort.OTHER]
    looks = [reader.look(decode(patch.jpeg), [close(patch.die, patch.faces[0].circle)])[0] for patch in plain]
    values = [np.argmax(look.values[: FACES[patch.sort]]) + 1 for look, patch in zip(looks, plain, strict=True)]
    assert np.mean([value == patch.faces[0].value for value, patch in zip(values, plain, strict=True)]) > 0.85


def test_batches_have_a_label_for_each_crop_and_finder_targets_in_range(drawn):
    rng = np.random.default_rng(0)
    assert {len(part) for part in batches.reader_batch(rng, drawn[0])} == {len(drawn[0])}
    _, targets = batches.finder_batch(rng, drawn[1])
    heat, right, down, size = targets.transpose(1, 0, 2, 3)[:4]
    centres = heat > 0.999
    assert centres.sum() > 10
    assert max(np.abs(right[centres]).max(), np.abs(down[centres]).max()) <= 0.51
    assert finder.SMALLEST <= np.exp(size[centres]).min() * finder.CELL**2 <= finder.LARGEST


def test_a_very_short_training_run_makes_models_that_read(tmp_path):
    pytest.importorskip("torch", reason="PyTorch comes with the train extra")
    words = ["--go-on", "--share", "0.0001", "--work", tmp_path / "work", "--into", tmp_path]
    subprocess.run([sys.executable, "-m", "dicewise.models.training", *words], check=True)
    # Three steps leave the committed weights able to read.
    dice = [("d12", 7), ("d6", 2)]
    readings = DiceReader(models=tmp_path).read(render_tray(dice, 1))
    assert sorted((reading.kind, reading.value) for reading in readings) == dice
