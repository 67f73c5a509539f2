"""All JavaScript and CSS, their one loader, and all that relies on Streamlit's internals.

The scripts only show what Python has computed, and report gestures. docs/architecture.md lists the
internals.
"""

import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import streamlit as st

STATIC = Path(__file__).with_name("static")


def component(name: str, key: str, data: Mapping[str, Any], isolated: bool = True) -> None:
    """Draw static/<name>.js, with its .html and .css. A new `key` starts it afresh."""
    script = f"""
        const address = new URL("{static_path()}/{name}.js", location.href);
        export default async (host) => (await import(address)).default(host);"""
    # The registry belongs to the running server, so register here and not on import.
    draw = st.components.v2.component(
        f"watermelon_{name}",
        html=asset(f"{name}.html") or None,
        css=asset(f"{name}.css") or None,
        js=script,
        isolate_styles=isolated,
    )
    # Streamlit reserves "__" in these keys.
    draw(key=key.replace("__", "_-"), data=data)


@cache
def asset(name: str) -> str:
    path = STATIC / name
    return path.read_text(encoding="utf-8") if path.exists() else ""


@cache
def static_path() -> str:
    """Named after the scripts' contents, so that browsers may keep them for good."""
    scripts = b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*.js")))
    scripts += version("plotly").encode()
    parts = st.get_option("server.baseUrlPath").strip("/"), "browser"
    return "/".join(["", *filter(None, parts), hashlib.sha256(scripts).hexdigest()[:12]])
