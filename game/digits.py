"""Digits as other keyboards type them."""

import re

_OTHER_DIGIT = re.compile(r"(?![0-9])\d")


def with_plain_digits(text: str) -> str:
    """Those of any script become 0 to 9.

    >>> with_plain_digits("٢٨ or ۲۸ or २८")
    '28 or 28 or 28'
    """
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text).replace("\N{ARABIC DECIMAL SEPARATOR}", ".")
