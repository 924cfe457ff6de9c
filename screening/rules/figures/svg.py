"""A drawing as SVG that needs no stylesheet, and that a page's stylesheet can recolour."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from screening.rules.figures.shapes import DASHES, FONT_SIZE, Box, Drawing, Ink, Line, Link, Shape

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(drawing: Drawing) -> str:
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {drawing.width} {drawing.height}",
            "width": str(drawing.width),
            "height": str(drawing.height),
            # A screen reader does not look inside an image.
            "role": "group" if any(isinstance(shape, Link) for shape in drawing.shapes) else "img",
            "class": "drawing",
            "font-family": "Helvetica, Arial, 'Liberation Sans', sans-serif",
            "font-size": str(FONT_SIZE),
        },
    )
    SubElement(root, "title").text = drawing.title
    root.extend(map(_element, [Box(0, 0, drawing.width, drawing.height, Ink.PAPER), *drawing.shapes]))
    return tostring(root, encoding="unicode")


def _element(shape: Shape) -> Element:
    if isinstance(shape, Link):
        link = Element("a", {"href": shape.address, "aria-label": shape.name})
        link.extend(map(_element, shape.texts))
        return link
    if isinstance(shape, Box):
        place = {name: f"{getattr(shape, name):.1f}" for name in ("x", "y", "width", "height")}
        return Element("rect", place | _paint(fill=shape.fill, stroke=shape.stroke))
    if isinstance(shape, Line):
        line = Element("polyline", _paint(stroke=shape.stroke), fill="none")
        line.set("points", " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points))
        line.set("stroke-width", str(shape.width))
        if shape.dashed:
            line.set("stroke-dasharray", " ".join(map(str, DASHES)))
        return line
    text = Element("text", _paint(fill=shape.fill), x=f"{shape.x:.1f}", y=f"{shape.y:.1f}")
    text.text = _NOT_IN_XML.sub(" ", shape.words)
    text.set("text-anchor", shape.anchor)
    if shape.bold:
        text.set("font-weight", "bold")
    if shape.upright:
        text.set("transform", f"rotate(-90 {shape.x:.1f} {shape.y:.1f})")
    return text


def _paint(**inks: Ink | None) -> dict[str, str]:
    used = {part: ink for part, ink in inks.items() if ink}
    classes = " ".join(f"{part}-{ink.name.lower()}" for part, ink in used.items())
    return {part: ink.value for part, ink in used.items()} | {"class": classes}
