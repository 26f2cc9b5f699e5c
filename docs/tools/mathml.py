"""LaTeX to MathML, which browsers lay out by themselves, with no script and no font to download."""

import html
import re
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

FUNCTIONS = {"log", "exp", "det", "max", "min", "cos", "sin", "diag", "sign", "logit"}
BEFORE_A_SIGN = set("(,[=<>≤≥≈←→∈")  # after one of these, + and − are signs and not operations
THIN = "0.167em"


def to_mathml(latex, display=False):
    """One formula. Whatever latex2mathml would get wrong in silence is an error here."""
    if re.search(r"\\begin|\\\\|&", latex):
        raise ValueError(f"Environments such as `aligned` are not supported. Give each part a line: {latex}")
    if latex.count("{") != latex.count("}"):
        raise ValueError(f"Unbalanced braces in: {latex}")
    math = convert_to_element(latex, display="block" if display else "inline")
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        if "\\" in element.text:
            raise ValueError(f"Unknown macro {element.text} in: {latex}")
    for element in list(math.iter()):
        restyle(element)
        if element.tag == "mrow":
            respace(element)
    math.attrib = {"displaystyle": "true"} if display else {}
    return ElementTree.tostring(math, encoding="unicode")


def restyle(element):
    """Follow TeX where latex2mathml does not."""
    if element.text in ("‖", "|", "∇", "∂", "/", "⊤", "′"):
        element.tag, element.attrib = "mo", {"lspace": "0", "rspace": "0", "stretchy": "false"}
    elif element.text in FUNCTIONS:
        element.tag, element.attrib = "mi", {}
    elif element.text in ("Δ", "Σ"):
        element.set("mathvariant", "normal")
    elif element.text in ("⟹", "⟺", "∣", "∼"):
        element.tag, element.attrib = "mo", {"lspace": "0.278em", "rspace": "0.278em", "stretchy": "false"}
    elif element.text == "·":
        element.attrib = {"lspace": "0.111em", "rspace": "0.111em"}


def respace(row):
    """Set a function's name apart from its neighbours, and close up a sign."""
    children, spaced = list(row), []
    for before, child, after in zip([None, *children], children, [*children[1:], None]):
        if child.text in ("−", "+", "±") and before is not None and opens(before):
            child.set("form", "prefix")
        if nucleus(child) in FUNCTIONS:
            if before is not None and (
                before.tag in ("mi", "mn", "msub", "mstyle") or before.text in (")", "‖")
            ):
                spaced.append(ElementTree.Element("mspace", width=THIN))
            spaced.append(child)
            if after is not None and (after.text != "(" or len(child)):
                spaced.append(ElementTree.Element("mspace", width=THIN))
        else:
            spaced.append(child)
    row[:] = spaced


def opens(element):
    return element.text in BEFORE_A_SIGN or element.tag in ("mspace", "mtext")


def nucleus(element):
    """The text that a subscript or a superscript is attached to."""
    return element[0].text if element.tag in ("msub", "msup", "munder") else element.text
