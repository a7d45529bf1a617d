"""Building HTML in which any plain string stays text."""

from html import escape


class Markup(str):
    """A string that is HTML already."""


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """`class_` gives `class`, and `aria_label` gives `aria-label`."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{name}{listed}>{inside}</{name}>")
