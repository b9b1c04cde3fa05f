"""A short game of each kind as played with quiz buzzers and a numpad. In `type`, E is Enter and < is Backspace."""

QWIXX = "roll d6 white 1 2 red 3 yellow 4 green 5 blue 6"
BOOKLET = "roll d12 7 4 d6 5 2 3"
_ROLIE = ("roll d6 3 4", "roll d6 2 6")
_BOTH_PASS = ("buzz 1", "type /", "buzz 2", "type /")
# Its settings, its lines and its scores.
GAMES = {
    "race": (
        ["points=2"],
        [
            *(BOOKLET, "buzz 1", "type 27E", "buzz 2", "type 28E", "type 592+3", "type E"),
            *("roll d12 3 7 d6 5 2 3", "buzz 2", "type 21E", "type 75+28*4<3", "type E", "type E"),
        ],
        [0, 2],
    ),
    "shout": (["mode=shout", "points=2"], [BOOKLET, "type *", "type /", BOOKLET, "buzz 1", BOOKLET, "buzz 1"], [2, 0]),
    "practice": (
        ["mode=practice", "players=1", "deals=2"],
        [BOOKLET, "type *", "type 592+3E", BOOKLET, "type /", "type E", "type E"],
        [1],
    ),
    "junior": (
        ["game=junior", "track=4"],
        ["roll d12 5 d6 5 6 1 3 2", "buzz 1", "type 6-1", "type E", "buzz 2", "type 5E", "buzz 1", "type 3+2E"],
        [4, 1],
    ),
    "stairs": (
        ["game=stairs", "steps=4"],
        [
            *("roll d10 0 7", "buzz 1", "type 1", "type E", "type 2E", "roll d10 3 0", "type 2E3E"),
            *("roll d10 6", "roll d10 0", "buzz 2", "type 4E3E", "roll d10 9 1", "type 4E"),
        ],
        [4, 3],
    ),
    "qwixx": (
        ["game=qwixx"],
        [
            *(
                QWIXX,
                "buzz 1",
                "type 3",
                "type E",
                "type +",
                "buzz 2",
                "type 3-",
                "type 4+",
                "type *",
                "type -",
                "type E",
            ),
            *(QWIXX, *_BOTH_PASS, "type /", "type E", QWIXX, "type -/-/", "type /E") * 3,
            *(QWIXX, *_BOTH_PASS, "type /E"),
        ],
        [-12, -19],
    ),
    "rolie-polie": (
        ["game=rolie-polie"],
        [
            *(
                *_ROLIE,
                "buzz 1",
                "type 1",
                "type E",
                "type +",
                "buzz 2",
                "type 12+",
                "type <",
                "type /",
                "type E",
                "type 24-",
            ),
            *("type *", "type E", *(*_ROLIE, *_BOTH_PASS, "type E/E") * 7),
        ],
        [-13, -20],
    ),
}
