"""`dicewise progress`: a line for each player, or a page for each to take home."""

import argparse
import json

from dicewise.device.cli.output import complain
from dicewise.device.cli.stored import add_class_argument, add_data_argument, complained, print_names, stored_folder
from dicewise.device.storage.history import History, read_history
from dicewise.device.storage.learning import Learning, learning_of
from dicewise.game.errors import BadInput
from dicewise.game.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    add_class_argument(parser, "only this class, with what to teach it next")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each player")
    parser.add_argument("--report", metavar="FILE", help="write a PDF with a page for each child to take home")
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="the report's size (default: a4)"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.json and arguments.report == "-":
        raise BadInput("--json and --report - cannot share standard output")
    history = read_history(stored_folder(arguments), arguments.class_name)
    learning = learning_of(history)
    if arguments.report is not None:
        _report(learning, arguments)
    if arguments.json:
        for each, progress in learning.of_each().items():
            pupil = history.pupils[each]
            print(json.dumps({"id": each, "name": pupil.name, **progress, "class": pupil.class_name or None}))
    elif arguments.report is None:
        _print(history, learning)
    return complained(history)


def _print(history: History, learning: Learning) -> None:
    if not learning.own:
        print("There are no players yet. Add some with `dicewise players --add`, or play with the setting `names`.")
    for each, progress in learning.of_each().items():
        print_names(_line(history.labels[each], progress))
    if history.class_name:
        if drill := learning.of_all()["drill"]:
            print(f"Teach next: {drill}")
        for need in learning.shared_needs():
            print_names(f"The {need['drill']} drill would help: {', '.join(history.labels[it] for it in need['ids'])}")


def _line(name: str, progress: Progress) -> str:
    line = f"{name}: {progress['rounds']} answered, {progress['right']} right, {progress['best']} best"
    if progress["seconds"] is not None:
        line += f", usually in {progress['seconds']:g} s"
    return line + (f"; try the {progress['drill']} drill" if progress["drill"] else "")


def _report(learning: Learning, arguments: argparse.Namespace) -> None:
    from dicewise.device.cli.printing import save_pdf  # These are slow to import.
    from dicewise.device.storage.reports_home import reports_home

    pdf, warning = reports_home(learning, arguments.paper, learning.pupils)
    save_pdf(pdf, arguments.report)
    if arguments.report != "-" and not arguments.json:
        print_names(f"Wrote {arguments.report}, with a page for each child ({len(learning.own)}).")
    if warning:
        complain(warning)
