"""What every printout shares: paper sizes, fonts, dice and footers. Lengths are in points, from the bottom left."""

import io
from functools import cache

from reportlab.lib import pagesizes
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN = 42  # 15 mm, which any office printer reaches.
PLAIN, BOLD = "Vera", "VeraBd"
FAINT = 0.55  # A grey that survives a photocopier.

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


@cache
def _load_fonts() -> None:
    # These come with ReportLab and are embedded, so every printer shows the same signs.
    for font in (PLAIN, BOLD):
        pdfmetrics.registerFont(TTFont(font, f"{font}.ttf"))


class Document:
    """A PDF in the making. The same drawing always gives the same bytes."""

    def __init__(self, title: str, paper: str) -> None:
        _load_fonts()
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=PAPERS[paper], invariant=True)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("Dicewise")
        self.left, self.bottom = MARGIN, MARGIN + 16
        self.right, self.top = (length - MARGIN for length in PAPERS[paper])

    def text(
        self, x: float, y: float, words: str, size: float, *, font: str = PLAIN, align: float = 0, grey: float = 0
    ) -> float:
        """Write on the baseline `y`; `align` is 0 to start at `x`, 0.5 to centre, 1 to end. Returns where it ends."""
        width = pdfmetrics.stringWidth(words, font, size)
        self.canvas.setFont(font, size)
        self.canvas.setFillGray(grey)
        self.canvas.drawString(x - align * width, y, words)
        return x + (1 - align) * width

    def rule(self, left: float, right: float, y: float, *, grey: float = FAINT) -> None:
        self._pen(0.6, grey)
        self.canvas.line(left, y, right, y)

    def box(self, x: float, y: float, width: float, height: float, *, shade: float = 1, line: float = 0.7) -> None:
        self._pen(line, 0)
        self.canvas.setFillGray(shade)
        self.canvas.rect(x, y, width, height, fill=1)

    def outline(self, points: list[tuple[float, float]], line: float, *, closed: bool = False) -> None:
        self._pen(line, 0)
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if closed:
            path.close()
        self.canvas.drawPath(path)

    def die(self, x: float, y: float, size: float, value: int) -> None:
        """A d6 centred on the point."""
        self._pen(size / 26, 0)
        self.canvas.roundRect(x - size / 2, y - size / 2, size, size, size / 6)
        self.canvas.setFillGray(0)
        for across, up in _PIPS[value]:
            self.canvas.circle(x + across * size * 0.26, y + up * size * 0.26, size * 0.09, stroke=0, fill=1)

    def end_page(self, footer: str) -> None:
        self.text(self.left, MARGIN, footer, 7.5, grey=0.35)
        self.canvas.showPage()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def _pen(self, width: float, grey: float) -> None:
        self.canvas.setLineWidth(width)
        self.canvas.setLineJoin(1)
        self.canvas.setStrokeGray(grey)
