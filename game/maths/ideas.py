"""Ways as a child would count them: `2+2`, `(2+2)*1` and `1 root (2+2)` are one idea."""

from dicewise.game.maths.equation import BINDING, Equation, Term, steps, value_of
from dicewise.game.maths.exact import is_whole
from dicewise.game.maths.solver import way_key


def idea_key(term: Term) -> str:
    """Equal for two ways that differ only in their order, or in how they get rid of a 1 or a 0."""
    return way_key(_working_part(term))


def is_plain(way: Equation) -> bool:
    """Whole steps, and no power or root of 1 or by 1."""
    return all(
        is_whole(step.value)
        and not (BINDING[step.equation.operator] == 3 and {0, 1} & {step.equation.left, step.equation.right})
        for step in steps(way)
    )


def _working_part(term: Term) -> Term:
    if not isinstance(term, Equation):
        return term
    kept, other = (term.right, term.left) if term.operator == "root" else (term.left, term.right)
    idle = 0 if BINDING[term.operator] == 1 else 1
    if value_of(other) == idle:
        return _working_part(kept)
    if value_of(kept) == idle and term.operator in ("+", "*"):
        return _working_part(other)
    if BINDING[term.operator] == 3 and value_of(kept) == 1:
        return 1
    return Equation(_working_part(term.left), term.operator, _working_part(term.right))
