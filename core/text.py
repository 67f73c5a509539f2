"""Values as one line of text: users' words made safe, and results made short."""

import re

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def one_line(value: object) -> str:
    """With a space for line breaks and for anything that is not a character."""
    return _NOT_TEXT.sub(" ", str(value))


def dot_text(value: object) -> str:
    """Graphviz reads backslash escapes and HTML entities in labels. Quotes are left as they are."""
    return one_line(value).replace("\\", "\\\\").replace("&", "&amp;")


def brief(result: object, **facts: object) -> str:
    """A one-line repr, for results whose arrays would fill a screen."""
    shown = (f"{k} {v:.4g}" if isinstance(v, float) else f"{k} {v}" for k, v in facts.items())
    return f"<{type(result).__name__}: {', '.join(shown)}>"
