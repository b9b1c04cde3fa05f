"""The one error that every layer raises for input that a person can mend."""


class BadInput(ValueError):
    """Its message is one line that names the cause. The command line prints it and exits 2."""
