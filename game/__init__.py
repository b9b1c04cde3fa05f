"""Exact arithmetic and each game's rules. Nothing here does I/O or reads a clock.

The names below are the public Python API.

>>> str(solve(28, [5, 2, 3]).best[0].equation)
'5^2+3'
>>> [str(step) for step in steps(check("5² + 3", [5, 2, 3], 28).equation)]
['5^2 = 25', '25 + 3 = 28']
"""

from dicewise.game.errors import BadInput
from dicewise.game.maths.equation import steps
from dicewise.game.maths.judge import Flaw, Verdict, check
from dicewise.game.maths.solver import Answer, Solution, solve

__all__ = ["Answer", "BadInput", "Flaw", "Solution", "Verdict", "check", "solve", "steps"]
