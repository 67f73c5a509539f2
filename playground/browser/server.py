"""What the app adds to Streamlit's server: its scripts, its cookie, and an ear for gestures."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import streamlit as st
from google.protobuf.message import DecodeError
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import cli_util, net_util
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.web.server import server_util

from playground.browser import STATIC, departures, static_path
from playground.browser.message_cache import RecentMessages
from playground.browser.reports import deliver
from playground.workspace.arrival import BROWSER_COOKIE, is_secret
from playground.workspace.saving.store import new_secret

COOKIE_SECONDS = 400 * 24 * 60 * 60


def additions() -> dict[str, Any]:
    """The arguments for `st.App`."""
    return {
        "routes": [
            Mount(f"{static_path()}/plotly", _Scripts(packages=[("plotly", "package_data")])),
            Mount(static_path(), _Scripts(directory=STATIC)),
        ],
        "middleware": [Middleware(_with_cookie), Middleware(_with_gestures)],
        "lifespan": _lifespan,
    }


class _Scripts(StaticFiles):
    def file_response(self, *arguments: Any, **named: Any) -> Response:
        response = super().file_response(*arguments, **named)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        # Some Windows machines have registered .js as plain text, which a browser will not run.
        response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def _with_cookie(app: ASGIApp) -> ASGIApp:
    """Each page renews it. Safari would drop a cookie set by a script after a week."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in (
            request := HTTPConnection(scope)
        ).headers.get("accept", ""):
            return await app(scope, receive, send)
        known = request.cookies.get(BROWSER_COOKIE)
        secret = known if is_secret(known) else new_secret()
        # Other sites under the same host name are not to be sent it.
        path = f"/{st.get_option('server.baseUrlPath').strip('/')}"
        cookie = f"{BROWSER_COOKIE}={secret}; Max-Age={COOKIE_SECONDS}; Path={path}; SameSite=Lax"
        cookie += "; HttpOnly; Secure" if scope["scheme"] == "https" else "; HttpOnly"

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        return await app(scope, receive, send_with_cookie)

    return serve


def _with_gestures(app: ASGIApp) -> ASGIApp:
    """Hears every message, in order. Streamlit itself drops those that a later one overtakes."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await app(scope, receive, send)
        recent, session_id = RecentMessages(), ""

        async def overhear() -> Message:
            message = await receive()
            if message["type"] == "websocket.disconnect":
                departures.see_off(session_id, message.get("code"))
            with suppress(DecodeError):
                sent = BackMsg.FromString(message.get("bytes") or b"")
                if sent.HasField("rerun_script"):
                    request = sent.rerun_script
                    deliver(request.widget_states.widgets)
                    # A gesture in a dialog changes the page behind it too.
                    request.fragment_id = ""
                    request.cached_message_hashes[:] = recent.among(request.cached_message_hashes)
                    return {**message, "bytes": sent.SerializeToString()}
            return message

        async def reply(message: Message) -> None:
            nonlocal session_id
            sent = ForwardMsg.FromString(message.get("bytes") or b"")
            session_id = sent.new_session.initialize.session_id or session_id
            recent.note(sent)
            await send(message)

        return await app(scope, overhear, reply)

    return serve


@asynccontextmanager
async def _lifespan(_app: object) -> AsyncIterator[None]:
    # Streamlit would ask an outside host for this machine's address whenever a stranger knocks.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    if not st.get_option("server.headless"):
        address = server_util.get_display_address(st.get_option("server.address") or "localhost")
        cli_util.open_browser(server_util.get_url(address))
    yield
