"""`dicewise solve`: the best answers for a deal, or for each deal of a list."""

import argparse
import json
import sys

from dicewise.device.cli.deals import Deal, read_deal, read_deals
from dicewise.device.cli.output import complain
from dicewise.game.errors import BadInput
from dicewise.game.maths.equation import OPERATIONS
from dicewise.game.maths.exact import distance, number_text
from dicewise.game.maths.solver import ANSWERS, Answer, Solution, solve

_MAX_FAULTS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deal", nargs="+", metavar="NUMBER", help="a target and three dice, as in 28 5 2 3; or - to read a deal a line"
    )
    parser.add_argument("--all", action="store_true", help="list every distinct way, and the next closest numbers")
    parser.add_argument("--operations", type=str.lower, choices=OPERATIONS, default="all", help="(default: all)")
    parser.add_argument("--answers", type=str.lower, choices=ANSWERS, default="whole", help="(default: whole)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a deal")


def run(arguments: argparse.Namespace) -> int:
    if arguments.deal != ["-"]:
        _show(read_deal(" ".join(arguments.deal)), arguments)
        return 0
    if sys.stdin is None:
        raise BadInput("standard input is closed")
    faults, deal = 0, None
    for deal in read_deals(sys.stdin.buffer, "standard input"):
        if isinstance(deal, BadInput):
            faults += 1
            if faults == _MAX_FAULTS:
                raise BadInput(f"{deal} (stopped after {faults} bad lines)")
            complain(deal)
        else:
            _show(deal, arguments)
    if deal is None:
        raise BadInput("standard input has no deals")
    return 2 if faults else 0


def _show(deal: Deal, arguments: argparse.Namespace) -> None:
    solution = solve(*deal, operations=arguments.operations, answers=arguments.answers)
    if arguments.json:
        print(json.dumps(solution.as_json(all_ways=arguments.all)), flush=True)
    else:
        print("\n".join(_report(solution, all_ways=arguments.all)), flush=True)


def _report(solution: Solution, *, all_ways: bool) -> list[str]:
    def lines(answer: Answer, count: int | None) -> list[str]:
        return [f"  {way} = {number_text(answer.value)}" for way in answer.ways[:count]]

    gap = distance(solution.best[0].value, solution.target)
    verdict = "an exact hit" if gap == 0 else f"the best is {number_text(gap)} away"
    report = [f"{solution.target} from {' '.join(map(str, solution.dice))}: {verdict}"]
    report += [line for answer in solution.best for line in lines(answer, None if all_ways else 1)]
    if all_ways and solution.next_closest:
        report += ["Next closest:", *(line for answer in solution.next_closest for line in lines(answer, 1))]
    return report
