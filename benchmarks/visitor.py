"""A visitor without a browser, speaking Streamlit's protocol to the server on loopback."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from typing import Any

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
    # The id and data of each of our scripts on the page, and the id of its uploader.
    scripts: dict[str, tuple[str, str]] = field(default_factory=dict)
    uploader: str = ""
    gestures: int = 0
    received: bytes = b""
    errors: int = 0
    lesson: str = ""
    # What the page offers: buttons' ids by label, and the data of its stages.
    buttons: dict[str, str] = field(default_factory=dict)
    sliders: list[str] = field(default_factory=list)

    @classmethod
    async def arrive(cls, address: str, query: str = "", lesson: str = "") -> Visitor:
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        visitor = cls(address, await connect(stream, max_size=None, proxy=None, compression=None))
        visitor.lesson = lesson
        await visitor.rerun(query)
        return visitor

    async def open(self, lesson: str) -> float:
        self.lesson = lesson
        return await self.rerun()

    async def press(self, label: str) -> float:
        return await self.rerun("", WidgetState(id=self.buttons[label], trigger_value=True))

    async def rerun(self, query: str = "", *states: WidgetState) -> float:
        """Seconds until the script has finished."""
        request, start = BackMsg(), time.perf_counter()
        request.rerun_script.query_string = query or "lang=en"
        request.rerun_script.page_name = self.lesson
        request.rerun_script.widget_states.widgets.extend(states)
        await self.socket.send(request.SerializeToString())
        self.received, self.sliders = b"", []
        while True:
            message = await self._next()
            is_overtaken = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if message.HasField("script_finished") and not is_overtaken:
                return time.perf_counter() - start

    async def _next(self) -> ForwardMsg:
        data = await asyncio.wait_for(self.socket.recv(decode=False), 120)
        self.received += data
        message = ForwardMsg.FromString(data)
        self.session = message.new_session.initialize.session_id or self.session
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        self.errors += kind == "exception"
        self.uploader = element.file_uploader.id or self.uploader
        self.buttons[element.button.label] = element.button.id
        if element.bidi_component.component_name == "watermelon_stage":
            self.sliders.append(element.bidi_component.json)
        for name in ("tab", "grid", "growing"):
            if (script := element.bidi_component).id.endswith(name):
                self.scripts[name] = script.id, script.json
        return message

    def _data(self, script: str) -> Any:
        return json.loads(self.scripts[script][1])

    async def _post(self, sender: str, token: str, value: object) -> float:
        """A numbered gesture in the outbox, as door.js sends it."""
        self.gestures += 1
        events = [{"event": "outbox", "value": [[self.gestures, sender, token, value]]}]
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self.scripts['tab'][0]}__events"
        seconds = await self.rerun(
            "", WidgetState(id=trigger, json_trigger_value=json.dumps(events))
        )
        answer = self._data("tab")
        assert answer["answered"] == self.gestures
        assert not any("not applied" in text for _id, text in answer["notices"])
        return seconds

    async def edit(self, row: int, column: int, text: str) -> float:
        grid = self._data("grid")
        typed = {"how": "type", "rows": [grid["ids"][row]], "columns": [column], "text": text}
        return await self._post(grid["sender"], grid["token"], typed | {"adds": None})

    async def drag(self, depth: int) -> float:
        stage = self._data("growing")
        return await self._post(stage["sender"], stage["slider"]["token"], depth)

    async def slide(self, share: float) -> float | None:
        """The page's first slider, if it has one, to so far along."""
        for stage in map(json.loads, self.sliders):
            if slider := stage["slider"]:
                steps = round(share * (slider["high"] - slider["low"]) / slider["step"])
                value = slider["low"] + steps * slider["step"]
                return await self._post(stage["sender"], slider["token"], value)
        return None

    async def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.file_names.append(name)
        request.file_urls_request.session_id = self.session
        await self.socket.send(request.SerializeToString())
        while not (answer := (await self._next()).file_urls_response).file_urls:
            pass
        [urls] = answer.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        state = WidgetState(id=self.uploader)
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        return await self.rerun("", state)

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            headers, files = {"X-Xsrftoken": token}, {"file": (name, content)}
            http.put(self.address + path, files=files, headers=headers).raise_for_status()
