"""One look for every figure, and its trip from matplotlib to inline SVG.

Figures are drawn in the colours below, which the SVG then names as CSS variables, so one
drawing follows the reader's light or dark theme. A point here is a pixel on a small phone.
"""

import io
import re
from functools import lru_cache
from html import escape
from typing import Any
from zlib import crc32

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath
from matplotlib.ticker import LogFormatter, NullFormatter

INK = "#1c2128"  # text, boundaries and outlines
MUTED = "#59636e"  # axes, and whatever is only context
FAINT = "#d1d9e0"  # grids
PAPER = "#fffffe"  # the page behind the figure
BLUE = "#0072b2"  # class 0 (a hollow circle), negative weights, low values
ORANGE = "#c85200"  # class 1 (a filled square), positive weights, high values
GREEN = "#007a5a"  # what a network computes; the forward pass
PURPLE = "#a23b8c"  # a second curve; the backward pass; whatever went wrong

_VARIABLES = {
    INK: "ink",
    MUTED: "muted",
    FAINT: "faint",
    PAPER: "paper",
    BLUE: "blue",
    ORANGE: "orange",
    GREEN: "green",
    PURPLE: "purple",
}

_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])

FULL = 328  # the width of the text on a 360 px screen
HALF = 160  # two of these sit side by side there
TEXT = 12  # the smallest size for any label

mpl.rcParams.update(
    {
        "svg.fonttype": "none",
        "svg.hashsalt": "figure",
        "figure.facecolor": "none",
        "axes.facecolor": "none",
        "font.size": TEXT,
        "text.color": INK,
        "text.parse_math": False,
        "axes.titlesize": TEXT + 1,
        "axes.titleweight": "bold",
        "axes.titley": 1.0,  # a fixed place saves measuring every tick label
        "axes.labelcolor": INK,
        "axes.edgecolor": MUTED,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=[GREEN, PURPLE, BLUE, ORANGE]),
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "grid.color": FAINT,
        "lines.linewidth": 2,
        "patch.edgecolor": INK,
        "patch.facecolor": FAINT,
        "legend.frameon": False,
    }
)


def plot(
    width: int = FULL,
    height: int = 220,
    *,
    left: int = 46,
    bottom: int = 40,
    right: int = 10,
    top: int = 10,
) -> Axes:
    """Axes on a new figure. Margins are in points: automatic layout would draw it all twice."""
    figure = Figure(figsize=(width / 72, height / 72), dpi=72)
    size = ((width - left - right) / width, (height - bottom - top) / height)
    return figure.add_axes((left / width, bottom / height, *size))


def diagram(width: int = FULL, height: int = 220) -> Axes:
    """A blank figure whose coordinates are points from the bottom left."""
    axes = plot(width, height, left=0, bottom=0, right=0, top=0)
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return axes


def svg(*panels: Axes, alt: str) -> str:
    """The panels' figures as HTML: side by side where they fit, one image to a screen reader."""
    drawings = (wrapped(axes, shapes(axes, f"{alt}{n}")) for n, axes in enumerate(panels))
    return image("".join(drawings), alt)


def image(drawings: str, alt: str) -> str:
    return f'<div class="drawing" role="img" aria-label="{escape(alt)}">{drawings}</div>'


def wrapped(axes: Axes, body: str) -> str:
    width, height = _figure(axes).get_size_inches() * 72
    size = f'viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" style="--width:{width:.0f}"'
    return f'<svg {size} aria-hidden="true">{body}</svg>'


def shapes(axes: Axes, name: str) -> str:
    """What goes inside the `<svg>`. `name` keeps its ids apart from other figures'."""
    figure, file = _figure(axes), io.StringIO()
    for each in figure.axes:
        _plain_log_ticks(each)
    renderer = _Renderer(*figure.bbox.size, file, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
    figure.draw(renderer)
    renderer.finalize()  # type: ignore[no-untyped-call]
    body = file.getvalue().partition("</defs>")[2]  # drops the header and a page-wide style rule
    if formula := re.search(r"\$[^$<]*\\[^$<]*\$", body):
        raise ValueError(f"the label {formula[0]} would be shown as typed: use plain characters")
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    body = re.sub(r'( id="|url\(#|href="#)', rf"\1f{crc32(name.encode()):x}-", body)
    body = re.sub(r">\s+<", "><", body)
    body = re.sub(r'(?<=\s)(d|x|y|transform|style)="[^"]*"', _tidy_attribute, body)
    return body.strip().removesuffix("</svg>")


class _Renderer(RendererSVG):
    """`savefig` would measure every label afresh for each drawing, and a slider makes dozens."""

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        return _measured(s, prop.copy(), ismath)


_measured = lru_cache(maxsize=4096)(TextToPath().get_text_width_height_descent)


def _figure(axes: Axes) -> Figure:
    figure = axes.get_figure(root=True)
    assert figure is not None
    return figure


def _plain_log_ticks(axes: Axes) -> None:
    """matplotlib writes a log axis's ticks in TeX, which these figures do not draw."""
    for axis in (axes.xaxis, axes.yaxis):
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter(lambda tick, _: _power(float(tick)))
        if isinstance(axis.get_minor_formatter(), LogFormatter):
            axis.set_minor_formatter(NullFormatter())


def _power(tick: float) -> str:
    if not tick or 1e-3 <= abs(tick) < 1e5:
        return f"{tick:,g}".replace("-", "−")
    digits, _, exponent = f"{tick:.0e}".replace("-", "−", tick < 0).partition("e")
    raised = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits}×10{raised}".replace("1×", "")


def _tidy_attribute(match: re.Match[str]) -> str:
    text = " ".join(match[0].split())
    if match[1] != "style":
        return re.sub(r"(\.\d\d)\d+", r"\1", text)
    text = re.sub(r"font-family: [^;\"]*;? ?", "", text)  # the page's own font
    return re.sub(r"#[0-9a-f]{6}", _variable, text)


def _variable(colour: re.Match[str]) -> str:
    if colour[0] not in _VARIABLES:
        raise ValueError(f"{colour[0]} would not follow the theme: use a colour from canvas")
    return f"var(--{_VARIABLES[colour[0]]},{colour[0]})"  # the fallback serves notebooks
