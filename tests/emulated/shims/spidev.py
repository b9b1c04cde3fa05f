"""Loaded into the service by service.sh: an SPI bus that is a plain file, so that its permissions still count."""

import os


class SpiDev:
    def open(self, port, device):
        self._file = os.open(f"/dev/spidev{port}.{device}", os.O_WRONLY)

    def writebytes(self, data):
        os.write(self._file, bytes(data))

    def close(self):
        os.close(self._file)
