"""What the commands write, beside their results."""

import sys


def complain(error: object) -> None:
    print("dicewise:", " ".join(str(error).splitlines()), file=sys.stderr)
