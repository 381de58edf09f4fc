"""Django's ASGI handler, with each request on one of a fixed number of threads.

The stock handler starts a thread for every request, and hops between it and the event loop around each middleware,
which more than doubles the cost of a move. A WSGI adapter avoids the hops, but holds a thread while a client sends or
reads, so a few slow ones stop the site. Here the event loop does all sending and reading, and the rest is one hop.
"""

import asyncio
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from common.limits import MAX_BODY_BYTES
from common.problems import Problem

from . import hub
from .threads import http_threads


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        hub.attach()
        body, more = b"", True
        while more and len(body) <= MAX_BODY_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
        response: HttpResponseBase
        if len(body) > MAX_BODY_BYTES:
            response = Problem("too_large", f"A body holds at most {MAX_BODY_BYTES:,} bytes.").response()
        else:
            response = await asyncio.get_running_loop().run_in_executor(http_threads, self._respond, scope, body)

        headers = [*response.items(), *(("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())]
        encoded = [(name.encode("ascii"), value.encode("latin1")) for name, value in headers]
        await send({"type": "http.response.start", "status": response.status_code, "headers": encoded})
        if isinstance(response, StreamingHttpResponse):
            await self._stream(response, receive, send)
        await send({"type": "http.response.body", "body": getattr(response, "content", b"")})

    def _respond(self, scope: dict[str, Any], body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, BytesIO(body))
        if request is None:
            return refusal or HttpResponse(status=400)
        # A chunked body comes with no length, and DRF would take it for an empty one.
        request.META["CONTENT_LENGTH"] = str(len(body))
        response = self.get_response(request)
        if not response.streaming:
            response.close()
        return response

    async def _stream(self, response: StreamingHttpResponse, receive: Any, send: Any) -> None:
        """Each chunk may be made on a different thread, so a streamed answer must keep no cursor open between them."""
        loop, chunks = asyncio.get_running_loop(), iter(response)
        hung_up = asyncio.ensure_future(receive())
        try:
            while not hung_up.done():
                chunk = await loop.run_in_executor(http_threads, next, chunks, None)
                if chunk is None:
                    break
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        finally:
            hung_up.cancel()
            await loop.run_in_executor(http_threads, response.close)
