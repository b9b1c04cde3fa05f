"""MathDice Jr, Fill the Stairs and Qwixx: the advice against simple players.

python -m tests.benchmarks.advisers [GAMES]
"""

import sys
from itertools import combinations_with_replacement, permutations

from dicewise.game.junior.sums import ways
from tests.game.junior import players as junior
from tests.game.qwixx import players as qwixx
from tests.game.stairs import players as stairs


def measure_junior(games):
    results = [junior.play([junior.most_dice, junior.fewest_dice], seed) for seed in range(games)]
    won, lost = sum(own > other for own, other in results), sum(own < other for own, other in results)
    print(f"MathDice Jr, most dice against fewest: won {won / games:.1%} and lost {lost / games:.1%} of {games}")
    rolls = {dice: len(set(permutations(dice))) for dice in combinations_with_replacement(range(1, 7), 5)}
    hits = sum(count for dice, count in rolls.items() for target in range(1, 13) if ways(target, dice))
    print(f"  of all rolls, {hits / 12 / 6**5:.1%} can make their target")


def measure_stairs(games):
    for name, rival in (
        ("hard", stairs.by_its_size),
        ("hard", stairs.by_its_neighbours),
        ("medium", stairs.by_its_size),
        ("easy", stairs.by_its_size),
    ):
        won, lost, own, other = stairs.match(stairs.level(name), rival, range(games))
        print(
            f"Fill the Stairs, {name} against {rival.__name__}: won {won:.1%} and lost {lost:.1%} of {games},",
            f"in {own:.1f} rolls to {other:.1f}",
        )


def measure_qwixx(games):
    for name, count in (("hard", games // 2), ("medium", games // 8), ("easy", games // 8)):
        won, own, other = qwixx.match(qwixx.level(name), qwixx.careful, range(count))
        print(f"Qwixx, {name} against careful: won {won:.1%} of {count}, mean score {own:.0f} to {other:.0f}")


if __name__ == "__main__":
    for measure in (measure_junior, measure_stairs, measure_qwixx):
        measure(int(sys.argv[1]) if sys.argv[1:] else 2000)
