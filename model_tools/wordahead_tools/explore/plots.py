"""The report's plots, as inline SVG. Their colours are in the style sheet."""

import math
from collections.abc import Iterator

import numpy as np

from wordahead_tools.explore.frequencies import Frequencies
from wordahead_tools.explore.markup import Markup, tag

_WIDTH, _HEIGHT = 960, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 930, 15, 330


def bar(share: float, series: int = 1) -> Markup:
    filled = tag("rect", width=f"{share:.1%}", height="100%", rx=2)
    return tag("svg", filled, class_=f"bar series{series}", aria_hidden="true")


def order_name(order: int) -> str:
    return "Words" if order == 1 else f"{order}-grams"


def coverage_plot(orders: list[Frequencies]) -> Markup:
    decades = max(1, math.ceil(math.log10(max(each.distinct for each in orders))))
    curves = [_curve(each, order, decades) for order, each in enumerate(orders, 1) if each.distinct]
    return tag(
        "svg",
        *_axes(decades),
        *curves,
        class_="plot",
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label="The share of the text that the commonest n-grams of each order cover",
    )


def _x(entries: float, decades: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * math.log10(entries) / decades, 1)


def _y(share: float) -> float:
    return round(_BOTTOM + (_TOP - _BOTTOM) * share, 1)


def _axes(decades: int) -> Iterator[Markup]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield tag("line", x1=_LEFT, x2=_RIGHT, y1=_y(share), y2=_y(share))
        yield tag("text", f"{share:.0%}", x=_LEFT - 8, y=_y(share) + 4, text_anchor="end")
    for power in range(decades + 1):
        x = _x(10**power, decades)
        label = f"{10 ** (power % 3)}{['', 'k', 'M', 'G'][power // 3]}"
        yield tag("line", x1=x, x2=x, y1=_TOP, y2=_BOTTOM)
        yield tag("text", label, x=x, y=_BOTTOM + 20, text_anchor="middle")
    middle = (_LEFT + _RIGHT) / 2
    yield tag("text", "Entries, commonest first", x=middle, y=_HEIGHT - 6, text_anchor="middle")


def _curve(frequencies: Frequencies, order: int, decades: int) -> Markup:
    entries = np.geomspace(1, frequencies.distinct, 120)
    points = zip(entries.tolist(), frequencies.coverage(entries).tolist(), strict=True)
    legend = _TOP + 4 + 20 * order
    return tag(
        "g",
        tag("polyline", points=" ".join(f"{_x(x, decades)},{_y(y)}" for x, y in points)),
        tag("rect", x=_LEFT + 16, y=legend - 6, width=18, height=4, rx=2),
        tag("text", order_name(order), x=_LEFT + 42, y=legend),
        class_=f"series{order}",
    )
