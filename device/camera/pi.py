"""The Pi's camera, through picamera2."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import Any

from dicewise.device.camera.metering import Meter
from dicewise.device.camera.source import FIRST_FRAME_SECONDS, STALL_SECONDS, CameraLost, Shot
from dicewise.device.camera.tray import WHOLE
from dicewise.device.ports import monotonic_ms
from dicewise.game.errors import BadInput
from dicewise.vision.reading import Reading

log = logging.getLogger(__name__)

# Asked only for a small picture, libcamera may pick a mode that crops the tray. These show the whole view.
# Asking the camera for its modes reconfigures it for each, which has run a Zero 2 W out of memory.
FULL_VIEW = {"ov5647": (1296, 972), "imx219": (1640, 1232), "imx708": (2304, 1296), "imx477": (2028, 1520)}
_WIDTH = 1280
_FORMAT = "RGB888"  # Despite its name, this gives bytes in OpenCV's order: blue, green, red.
_FRAME_MICROSECONDS = (50_000, 66_667)  # 20 frames a second, or 15 in dim light.


class PiCamera:
    def __init__(self, mains_hz: int) -> None:
        # Whoever reads the frames keeps these two up to date.
        self.tray = WHOLE
        self.dice: Sequence[Reading] = ()
        self._camera = _open()
        self._patience = FIRST_FRAME_SECONDS
        try:
            self._configure()
            self._meter = Meter(mains_hz, self._camera.camera_controls)
            self._set({"FrameDurationLimits": _FRAME_MICROSECONDS} | self._meter.at_first())
            self._camera.start()
        except (RuntimeError, OSError, ValueError) as error:
            self.close()
            raise BadInput(f"the Pi camera would not start: {error}") from error

    @property
    def settling(self) -> bool:
        return self._meter.settling

    def read(self) -> Shot:
        shot = self._capture()
        while self._meter.hunting:  # For one search at most, and only while nothing moves.
            shot = self._capture()
        return shot

    def _capture(self) -> Shot:
        try:
            # Without `wait` a loose cable blocks for ever, and libcamera only logs it.
            request = self._camera.capture_request(wait=self._patience)
            try:
                frame, metadata = self._picture(request), request.get_metadata()
            finally:
                request.release()
            at = monotonic_ms()
            self._set(self._meter.see(frame, self.tray, self.dice, metadata, at))
        except (OSError, RuntimeError, CancelledError) as error:  # A TimeoutError is an OSError.
            raise CameraLost("the Pi camera stopped sending frames: check its cable and the power supply") from error
        self._patience = STALL_SECONDS
        return frame, at

    def close(self) -> None:
        try:
            self._camera.cancel_all_and_flush()  # After a timeout, stopping hangs without this.
            self._camera.close()
        except (RuntimeError, OSError) as error:
            log.warning("the Pi camera did not close cleanly: %s", error)

    def _configure(self) -> None:
        """Once only, and with few buffers: memory that a change of mode loses stays lost until a reboot."""
        model = str(self._camera.camera_properties.get("Model", "")).split("_")[0]  # As in imx708_wide_noir.
        width, height = FULL_VIEW.get(model) or self._camera.sensor_resolution
        main = {"format": _FORMAT, "size": (_WIDTH, round(_WIDTH * height / width / 16) * 16)}
        self._camera.configure(
            self._camera.create_video_configuration(main=main, sensor={"output_size": (width, height)}, buffer_count=3)
        )
        given = self._camera.camera_configuration()["main"]["format"]  # A request can be changed without a word.
        if given != _FORMAT:
            raise ValueError(f"it gives {given} frames, not {_FORMAT}")

    def _picture(self, request: Any) -> Any:
        return request.make_array("main")

    def _set(self, controls: dict[str, Any]) -> None:
        # Naming a control that this camera lacks, such as focus, is an error.
        known = {name: value for name, value in controls.items() if name in self._camera.camera_controls}
        if known:
            self._camera.set_controls(known)


def _open() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise BadInput(f"the Pi camera needs apt's python3-picamera2, which did not load: {error}") from error
    except ValueError as error:  # "numpy.dtype size changed"
        raise BadInput("the Pi camera's libraries do not match this numpy: run systemd/install.sh again") from error
    try:
        # It lists USB webcams too, last. They give no RGB888, so OpenCV reads those.
        if any("usb" not in camera["Id"] for camera in Picamera2.global_camera_info()):
            return Picamera2()
    except (RuntimeError, OSError) as error:
        cause = str(error.__cause__ or error)
        if "busy" in cause.lower() or "acquire" in cause.lower():
            raise BadInput("the Pi camera is in use by another program, perhaps the dicewise service") from error
        raise BadInput(f"the Pi camera would not open: {cause}") from error
    except IndexError:
        pass  # How picamera2 before 0.3.38 says that there is none.
    raise BadInput("no Pi camera was found: switch off, and check both ends of its ribbon cable")
