"""What every request passes before a route sees it, and the headers on every response."""

from collections import Counter
from collections.abc import Hashable
from time import monotonic, time
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 1_000_000
#: Requests a minute. A whole class may share one address, but nobody shares a token.
PERSON_RATE, ADDRESS_RATE = 600, 20_000

_HEADERS = [
    # Markdown tables align their columns with style attributes.
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        b"img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        b"frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class Rates:
    """Counts requests within the current minute."""

    def __init__(self) -> None:
        self._minute, self._counts = 0, Counter[Hashable]()

    def allow(self, who: Hashable, limit: int) -> bool:
        if (minute := int(monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[who] += 1
        return self._counts[who] <= limit


def _is_cross_site(headers: Headers, public_url: str) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    own = (headers.get("host"), urlsplit(public_url).netloc or headers.get("host"))
    return origin is not None and origin.partition("://")[2] not in own


class Guard:
    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self.app, self.public_url = app, public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            refusal = await self._admit(Request(scope, receive))
        except ClientDisconnect:
            return None
        return await (refusal or self.app)(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> PlainTextResponse | None:
        if request.method != "GET" and _is_cross_site(request.headers, self.public_url):
            return PlainTextResponse("Another site may not send forms to this one.", 403)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                return PlainTextResponse("A request may hold at most 1 MB. Go back.", 413)
        # The clock is read after the last byte, so that a slow sender gains no time.
        request.state.body, request.state.arrived = bytes(body), time()
        return None
