"""Calls and sockets that outlast a busy or restarting server, and never have anything done twice."""

import json
import logging
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from time import monotonic, sleep
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.sync.client import connect

from games.engine.errors import RefusedError

log = logging.getLogger("samesuit")

SECONDS_FOR_AN_ANSWER = 30
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
# Well under the 5 s after which the server closes an idle connection, so that no request crosses with the closing.
SECONDS_TO_KEEP_A_CONNECTION = 2
LOOPBACK = ("127.0.0.1", "localhost", "::1")
NOTHING_WAS_DONE = ("rate_limited", "dealing")
PASSING_STATUSES = (429, 502, 503, 504)
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
CLOSE_CODES_OF_REFUSALS = range(4400, 4500)


class UnreachableError(ConnectionError):
    """No usable answer came from the server."""


class Retries:
    """The pauses between the tries of one call."""

    def __init__(self, patience: float) -> None:
        self._patience, self._pause = patience, FIRST_PAUSE
        self._deadline: float | None = None

    def wait_or_raise(self, error: Exception) -> None:
        asked = error.fields.get("retry_after") if isinstance(error, RefusedError) else None
        # By chance a little longer, so that many bots do not come back at one moment.
        seconds = (self._pause if asked is None else max(asked, FIRST_PAUSE)) + random.SystemRandom().random() / 10
        is_first, now = self._deadline is None, monotonic()
        self._deadline = self._deadline or now + self._patience
        if now + seconds > self._deadline:
            raise error
        log.log(logging.WARNING if is_first else logging.INFO, "Waiting to try again: %s", error)
        sleep(seconds)
        self._pause = min(self._pause * 2, LONGEST_PAUSE)


class Connection:
    def __init__(self, url: str, token: str | None, patience: float) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError(f"A site's address starts with http:// or https://, as in http://{url}")
        self.url, self.token, self.patience = url.rstrip("/").removesuffix("/api/v1"), token, patience
        self._uses_proxy = httpx.URL(self.url).host not in LOOPBACK
        self._has_answered = False
        self._http = httpx.Client(
            base_url=f"{self.url}/api/v1",
            timeout=SECONDS_FOR_AN_ANSWER,
            limits=httpx.Limits(keepalive_expiry=SECONDS_TO_KEEP_A_CONNECTION),
            mounts=None if self._uses_proxy else {"all://": None, "http://": None, "https://": None},
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **query: Any) -> Any:
        return self.call("GET", path, query=query, repeatable=True)

    def call(
        self,
        method: str,
        path: str,
        body: Mapping[str, Any] | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        repeatable: bool = False,
    ) -> Any:
        """The answer's JSON. Unless `repeatable`, the call is sent again only when it is known to have done nothing."""
        response = self._send(self._request(method, path, body, query), repeatable=repeatable)
        try:
            return response.json() if response.content else None
        except ValueError:
            raise UnreachableError(f"{response.url} did not answer with JSON. Is it a Samesuit site?") from None

    def rows(self, path: str, **query: Any) -> Iterator[Any]:
        """The `results` of every page. Only the parameters of `next` are used, so the token goes to no other site."""
        while True:
            page = self.get(path, **query)
            yield from page["results"]
            if not (following := page.get("next")):
                return
            query |= dict(httpx.URL(following).params) if "://" in following else {"cursor": following}

    def lines(self, path: str, **query: Any) -> Iterator[Any]:
        """Each object of a JSON Lines download, as it arrives."""
        response = self._send(self._request("GET", path, None, query), repeatable=True, stream=True)
        try:
            yield from map(json.loads, response.iter_lines())
        except httpx.RequestError as error:
            raise UnreachableError(f"The download from {response.url} was cut short ({error}).") from error
        finally:
            response.close()

    def frames(self, path: str, *, quiet: float | None = None) -> Iterator[Any]:
        """A socket's frames, connecting again after each drop. None stands for `quiet` seconds without a frame."""
        url, retries = f"{self.url.replace('http', 'ws', 1)}/ws/v1{path}", Retries(self.patience)
        while True:
            try:
                with connect(url, additional_headers=self._headers, proxy=self._uses_proxy or None) as socket:
                    self._has_answered = True
                    while True:
                        frame = None
                        with suppress(TimeoutError):
                            frame = json.loads(socket.recv(quiet))
                        retries = Retries(self.patience)
                        yield frame
            except InvalidStatus as error:
                answer = error.response
                headers = list(answer.headers.raw_items())
                refusal = self._refusal(httpx.Response(answer.status_code, headers=headers, content=bytes(answer.body)))
                if answer.status_code not in PASSING_STATUSES:
                    raise refusal from None
                retries.wait_or_raise(refusal)
            except (ConnectionClosed, InvalidHandshake, OSError) as error:
                close = error.rcvd if isinstance(error, ConnectionClosed) else None
                if close and close.code in CLOSE_CODES_OF_REFUSALS:
                    raise RefusedError(close.reason, f"The server has closed {path} for good.") from None
                retries.wait_or_raise(self._unreachable(error))

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _request(
        self, method: str, path: str, body: Mapping[str, Any] | None, query: Mapping[str, Any] | None
    ) -> httpx.Request:
        if not path.startswith("/"):
            raise ValueError(f"A path starts with /, as /variants does. {path!r} does not.")
        path = path.removeprefix("/api/v1")
        url = httpx.URL(path).copy_merge_params(_with_dates_as_text(given(**query))) if query else path
        return self._http.build_request(method, url, json=body and _with_dates_as_text(body), headers=self._headers)

    def _send(self, request: httpx.Request, *, repeatable: bool, stream: bool = False) -> httpx.Response:
        retries = Retries(self.patience)
        while True:
            try:
                response = self._http.send(request, stream=stream)
                self._has_answered = True
                if response.is_success:
                    return response
                response.read()
            except httpx.RequestError as error:
                if not (repeatable or isinstance(error, NEVER_SENT)):
                    raise UnreachableError(
                        f"The answer to {request.method} {request.url} was lost ({error}). It may have been carried "
                        "out, so it was not sent again."
                    ) from error
                retries.wait_or_raise(self._unreachable(error))
                continue
            refusal = self._refusal(response)
            if not (refusal.code in NOTHING_WAS_DONE or (repeatable and response.status_code in PASSING_STATUSES)):
                raise refusal
            retries.wait_or_raise(refusal)

    def _unreachable(self, error: Exception) -> UnreachableError:
        """A site that has never answered is more likely mistyped than restarting, so that raises at once."""
        if not self._has_answered:
            raise UnreachableError(f"Cannot reach {self.url} ({error}). Is `samesuit serve` running there?") from None
        return UnreachableError(f"Lost the connection to {self.url} ({error}).")

    def _refusal(self, response: httpx.Response) -> RefusedError:
        status = response.status_code
        if response.headers.get("Content-Type") == "application/problem+json":
            fields = {name: value for name, value in response.json().items() if name not in ("type", "title")}
        else:
            # A proxy in front of the server, or another site altogether.
            moved = f" It points to {response.headers['Location']}." if response.has_redirect_location else ""
            code = "rate_limited" if status == httpx.codes.TOO_MANY_REQUESTS else "http_error"
            fields = {"code": code, "detail": f"{self.url} answered {status} {response.reason_phrase}.{moved}"}
        if (seconds := response.headers.get("Retry-After", "")).isdecimal():
            fields["retry_after"] = int(seconds)
        if fields["code"] == "unauthenticated" and not self.token and "Bearer" in fields["detail"]:
            fields["detail"] = "Call sign_up, sign_in or sign_in_as_guest first, or give Client a token."
        return RefusedError(fields.pop("code"), fields.pop("detail"), **fields)


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _with_dates_as_text(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in fields.items()}
