"""`dicewise check`: judges a proof."""

import argparse
import json
import re

from dicewise.device.cli.deals import whole_numbers
from dicewise.game.maths.equation import OPERATIONS, steps
from dicewise.game.maths.judge import BRACKETS, check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # argparse would take the claim -1/2, or the equation -5+2+3, for an unknown flag.
    parser._negative_number_matcher = re.compile(r"-[\d(]")
    parser.add_argument("equation", nargs="+", help='such as "5^2+3" or "3 root (5+3) = 2"')
    parser.add_argument("--dice", nargs="+", required=True, metavar="DIE", help="the three scoring dice")
    parser.add_argument("--claim", help="such as 28 or 125/2 (default: what follows the equation's =)")
    parser.add_argument("--operations", type=str.lower, choices=OPERATIONS, default="all", help="(default: all)")
    parser.add_argument("--brackets", type=str.lower, choices=BRACKETS, default="strict", help="(default: strict)")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")


def run(arguments: argparse.Namespace) -> int:
    verdict = check(
        " ".join(arguments.equation),
        whole_numbers(" ".join(arguments.dice)),
        arguments.claim,
        operations=arguments.operations,
        brackets=arguments.brackets,
    )
    working = [] if verdict.value is None else [str(step) for step in steps(verdict.equation)]
    if arguments.json:
        print(json.dumps(verdict.as_json() | {"steps": working}))
    else:
        print(f"Right: {verdict.equation} = {verdict.value}" if verdict else f"Not right: {verdict.reason}")
        for step in working:
            print(f"  {step}")
    return 0 if verdict else 1
