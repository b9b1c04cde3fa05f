"""A camera for the commands that take no settings of their own."""

from dicewise.device.camera.opening import is_film, open_source
from dicewise.device.camera.source import Source
from dicewise.device.cli.output import complain
from dicewise.game.errors import BadInput


def open_camera(name: str, *, realtime: bool = True) -> Source:
    return open_source(name, realtime=realtime, mains_hz=None if is_film(name) else _mains_hz(), warn=complain)


def _mains_hz() -> int | None:
    """From the settings file. A slip in that is no reason not to look."""
    from dicewise.device.settings.file import load_settings  # Late, since it loads every game.
    from dicewise.device.settings.parts import PartSettings

    try:
        return load_settings().section(PartSettings).mains_hz
    except BadInput as error:
        complain(error)
        return None
