"""Run a lesson without a browser."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parent.parent


def open_lesson(name, workspace=None, language="en"):
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=120)
    app.session_state["language"] = language
    if workspace is not None:
        app.session_state["workspace"] = workspace
    if name != "home":
        app.switch_page(f"playground/lessons/{name}.py")
    app.run()
    assert not app.exception, [(error.value, error.stack_trace) for error in app.exception]
    return app


def page_text(app):
    kinds = ("title", "subheader", "markdown", "caption", "success", "info", "warning", "error")
    return "\n".join(element.value for kind in kinds for element in getattr(app, kind))
