"""A visitor without a browser, speaking Streamlit's protocol to the server on loopback."""

import asyncio
import json
import time
from dataclasses import dataclass, field

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect


@dataclass
class Visitor:
    address: str
    socket: ClientConnection
    session: str = ""
    # The first widget of each kind on the page, and the states that a browser would resend.
    widgets: dict[str, str] = field(default_factory=dict)
    states: dict[str, WidgetState] = field(default_factory=dict)
    edits: dict[int, dict[str, str]] = field(default_factory=dict)
    received: bytes = b""
    errors: int = 0

    @classmethod
    async def arrive(cls, address: str, query: str = "") -> "Visitor":
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        visitor = cls(address, await connect(stream, max_size=None, proxy=None, compression=None))
        await visitor.rerun(query)
        return visitor

    async def rerun(self, query: str = "") -> float:
        """Seconds until the script has finished."""
        request, start = BackMsg(), time.perf_counter()
        request.rerun_script.query_string = query or "lang=en"
        request.rerun_script.widget_states.widgets.extend(self.states.values())
        await self.socket.send(request.SerializeToString())
        self.received, self.widgets = b"", {}
        while True:
            message = await self._next()
            if message.HasField("script_finished"):
                if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return time.perf_counter() - start
                self.widgets = {}

    async def _next(self) -> ForwardMsg:
        data = await asyncio.wait_for(self.socket.recv(decode=False), 120)
        self.received += data
        message = ForwardMsg.FromString(data)
        self.session = message.new_session.initialize.session_id or self.session
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        self.errors += kind == "exception"
        if kind in ("dataframe", "file_uploader") or "growing" in element.bidi_component.id:
            self.widgets.setdefault(kind, getattr(element, kind).id)
        return message

    def _state(self, kind: str) -> WidgetState:
        return self.states.setdefault(kind, WidgetState(id=self.widgets[kind]))

    async def edit(self, row: int, column: int, text: str) -> float:
        self.edits[row] = {str(column): text}
        changes = {"edited_rows": self.edits, "added_rows": [], "deleted_rows": []}
        self._state("dataframe").string_value = json.dumps(changes)
        return await self.rerun()

    async def drag(self, depth: int) -> float:
        moved = {"moved": {"value": depth, "at": time.time()}}
        self._state("bidi_component").json_value = json.dumps(moved)
        return await self.rerun()

    async def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.file_names.append(name)
        request.file_urls_request.session_id = self.session
        await self.socket.send(request.SerializeToString())
        while not (answer := (await self._next()).file_urls_response).file_urls:
            pass
        [urls] = answer.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        files = self._state("file_uploader").file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        return await self.rerun()

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            headers, files = {"X-Xsrftoken": token}, {"file": (name, content)}
            http.put(self.address + path, files=files, headers=headers).raise_for_status()
