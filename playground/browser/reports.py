"""From the widget states in a message of the browser's to reports at a door."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.runtime.scriptrunner import get_script_run_ctx

from playground.workspace.door import Report
from playground.workspace.visit import visits

_TOKEN = re.compile(r"--([0-9a-f]{16}-\d+)$")


class _Outbox(msgspec.Struct):
    """As door.js sends it: a number, a sender, a token and a value for each event."""

    value: list[tuple[int, str, str, Any]]


def widget_key(name: str, token: str) -> str:
    """Streamlit ends a widget's id with its key, and gives its element the key as a class."""
    return f"{re.sub('[^a-zA-Z0-9_]', '-', name)}--{token}"


def deliver(states: Iterable[WidgetState]) -> None:
    """A text box reports as it loses the focus, so states come before the events beside them."""
    reports = [report for state in states for report in _reports(state)]
    for report in sorted(reports, key=lambda report: not report.is_state):
        if visit := visits.get(report.token.partition("-")[0]):
            visit.door.inbox.append(report)


def take_uploads(file_ids: Sequence[str]) -> list[tuple[str, bytes]]:
    """The names and contents of uploaded files, which Streamlit then forgets.

    So a file that is reported twice, by its box and by door.js, is taken once.
    """
    context = get_script_run_ctx()
    assert context is not None
    manager: Any = context.uploaded_file_mgr
    files = manager.get_files(context.session_id, file_ids)
    for file in files:
        manager.remove_file(context.session_id, file.file_id)
    return [(file.name, file.data) for file in files]


def _reports(state: WidgetState) -> Iterator[Report]:
    kind, found = state.WhichOneof("value"), _TOKEN.search(state.id)
    if kind == "json_trigger_value":
        with suppress(msgspec.DecodeError):
            for outbox in msgspec.json.decode(state.json_trigger_value, type=list[_Outbox]):
                for number, sender, token, value in outbox.value:
                    yield Report(token, value, number=number, sender=sender)
    elif found and kind == "trigger_value":
        if state.trigger_value:
            yield Report(found[1])
    elif found and kind == "file_uploader_state_value":
        files = state.file_uploader_state_value.uploaded_file_info
        yield Report(found[1], tuple(file.file_id for file in files), is_state=True)
    elif found and kind:
        value = getattr(state, kind)
        yield Report(found[1], tuple(value.data) if "array" in kind else value, is_state=True)
