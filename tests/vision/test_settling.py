from dataclasses import replace

import pytest

from dicewise.models.render.tray import render_tray
from dicewise.vision.settling import Settling


@pytest.mark.parametrize(("confidence", "kept"), [(0.7, [(5, False)]), (0.3, [])])
def test_a_die_that_was_read_once_and_still_lies_there_is_asked_about_if_it_was_fairly_clear(reader, confidence, kept):
    frame, settling = render_tray([("d6", 5)], 0), Settling()
    (reading,) = reader.read(frame)
    settling.add(frame, [replace(reading, sure=False, confidence=confidence)], 0, lambda _: False)
    for at in (125, 250, 375):
        settling.add(frame, [], at, lambda _: False)
    assert [(sighting.verdict().value, sighting.verdict().sure) for sighting in settling.sightings] == kept
