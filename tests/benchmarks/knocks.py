"""How often a knocked first die is told from the other two, in rendered films: python -m tests.benchmarks.knocks"""

import math
import random
from collections import Counter

from tests.game.rolie.films import ACROSS, HEIGHT, WIDTH, Film

THROWS = 100


def free_spot(chance, taken, near=None, reach=math.inf):
    while True:
        spot = chance.uniform(ACROSS, WIDTH - ACROSS), chance.uniform(ACROSS, HEIGHT - ACROSS)
        if all(math.dist(spot, other) > ACROSS for other in taken) and math.dist(spot, near or spot) < reach:
            taken.append(spot)
            return spot


def outcome(seed, *, rolls_over, two_colours):
    """One of the other two strikes a first die, which goes up to four widths, and stops within three itself."""
    chance, taken, film = random.Random(seed), [], Film()
    values = chance.choices(range(1, 7), k=4)
    _, struck = film.throw(*((value, *free_spot(chance, taken)) for value in values[:2]))
    spot = taken.pop()
    shown = chance.choice([v for v in range(1, 7) if v not in (values[1], 7 - values[1])]) if rolls_over else values[1]
    knock = (struck, shown, *free_spot(chance, taken, spot, 4 * ACROSS))
    others = (values[2], *free_spot(chance, taken, spot, 3 * ACROSS)), (values[3], *free_spot(chance, taken))
    film.throw(*others, knocks=[knock], yellow=two_colours)
    dice = film.table.dice
    if film.table.state.phase == "roll":
        return "asked" if film.table.session.editor else "still waiting"
    return "right" if (sorted(dice[:2]), sorted(dice[2:])) == (sorted(values[:2]), sorted(values[2:])) else "wrong"


def main():
    for two_colours in (False, True):
        for rolls_over in (False, True):
            counts = Counter(outcome(seed, rolls_over=rolls_over, two_colours=two_colours) for seed in range(THROWS))
            case = f"{'two colours' if two_colours else 'one colour'}, {'rolls over' if rolls_over else 'slides'}"
            print(f"{case}: {dict(counts.most_common())}", flush=True)


if __name__ == "__main__":
    main()
