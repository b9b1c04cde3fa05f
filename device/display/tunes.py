"""The tunes that the piezo and the browser both play, as (hertz, milliseconds). 0 Hz is a rest."""

from typing import Literal

# From the slightest to the weightiest. Of messages that are told together, only the weightiest is heard.
Tune = Literal[
    "key", "hurry", "roll", "buzz", "ask", "claim", "undo", "time", "refused", "wrong", "right", "fault", "star", "win"
]

C6, D6, E6, G6, A6, C7, E7 = 1047, 1175, 1319, 1568, 1760, 2093, 2637

TUNES: dict[Tune, tuple[tuple[int, int], ...]] = {
    "key": ((C7, 40),),  # On lgpio a shorter note is often silent.
    "roll": ((C6, 70), (E6, 70), (G6, 110)),
    "buzz": ((A6, 160),),
    "claim": ((E6, 60), (A6, 90)),
    "ask": ((E6, 80), (0, 40), (G6, 120)),
    "refused": ((330, 110), (0, 40), (330, 110)),
    "hurry": ((D6, 40),),
    "time": ((G6, 150), (C6, 300)),
    "right": ((C6, 80), (E6, 80), (G6, 80), (C7, 220)),
    "wrong": ((392, 180), (294, 320)),
    "star": ((C6, 70), (E6, 70), (G6, 70), (C7, 70), (E7, 70), (C7, 70), (E7, 240)),
    "win": ((C6, 120), (C6, 120), (G6, 240), (0, 60), (E6, 120), (G6, 120), (C7, 480)),
    "undo": ((G6, 70), (E6, 70), (C6, 70)),
    "fault": ((440, 150), (0, 80), (440, 150)),
}
