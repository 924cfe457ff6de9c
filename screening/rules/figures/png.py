"""A drawing as PNG, for journals that take no SVG."""

import threading
import warnings
from io import BytesIO
from math import sqrt

from screening.rules.figures.shapes import DASHES, FONT_SIZE, Box, Drawing, Line, Link

DOTS_PER_INCH = 300
_UNITS_PER_INCH = 100
_POINTS = 72 / _UNITS_PER_INCH
_NARROWER = 0.9  # matplotlib's own font is wider than the one that the layout allows for
_MOST_PIXELS = 50_000_000  # a diagram of hundreds of sources gets fewer dots, and not a gigabyte
# matplotlib brings the first. The others have Chinese, Japanese or Korean, and are used if installed.
_FONTS = ["DejaVu Sans", "WenQuanYi Micro Hei", "Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei"]
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_one_at_a_time = threading.Lock()  # matplotlib's font cache is not thread-safe


def to_png(drawing: Drawing) -> bytes:
    # Slow to load and large, and most web processes never need it.
    from matplotlib.figure import Figure
    from matplotlib.font_manager import get_font_names
    from matplotlib.patches import Rectangle

    figure = Figure(figsize=(drawing.width / _UNITS_PER_INCH, drawing.height / _UNITS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    fonts = [name for name in _FONTS if name in get_font_names()]
    for shape in (
        part for each in drawing.shapes for part in (each.texts if isinstance(each, Link) else [each])
    ):
        if isinstance(shape, Box):
            edge = shape.stroke.value if shape.stroke else "none"
            size = shape.width, shape.height
            axes.add_patch(Rectangle((shape.x, shape.y), *size, fc=shape.fill.value, ec=edge, lw=_POINTS))
        elif isinstance(shape, Line):
            xs, ys = zip(*shape.points, strict=True)
            dashes = DASHES if shape.dashed else ()
            axes.plot(xs, ys, color=shape.stroke.value, lw=shape.width * _POINTS, dashes=dashes)
        else:
            axes.text(
                shape.x,
                shape.y,
                shape.words,
                color=shape.fill.value,
                family=fonts[0] if shape.bold else fonts,  # only Winnow's own headings are bold
                size=FONT_SIZE * _POINTS * _NARROWER,
                weight="bold" if shape.bold else "normal",
                ha=_ALIGNMENTS[shape.anchor],
                rotation=90 * shape.upright,
                rotation_mode="anchor",
                parse_math=False,
            )
    image = BytesIO()
    dots = min(DOTS_PER_INCH, _UNITS_PER_INCH * sqrt(_MOST_PIXELS / (drawing.width * drawing.height)))
    with _one_at_a_time, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(image, format="png", dpi=dots)
    return image.getvalue()
