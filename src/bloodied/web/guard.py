"""Who may ask for what. Every request passes here before its body is read."""

from dataclasses import dataclass
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bloodied.web.keys import Keys, Role, stored_keys

PAGES = Path(__file__).with_name("pages")
LOOPBACK = "127.0.0.1"
FRONT_PAGES: dict[Role, str] = {"gm": "/", "players": "/players"}
FOR_PLAYERS = ("/players", "/api/state", "/api/players/events")  # any other route is the game master's
COOKIE_SECONDS = 365 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@dataclass
class Door:
    """Where the table is served, and the secrets that open it."""

    port: int
    keys: Keys
    lan: tuple[str, ...] = ()  # this computer's network addresses, the likeliest first

    def reread_keys(self) -> None:
        """Every server of one data folder has the same secrets, and another may have renewed them."""
        self.keys = stored_keys() or self.keys

    def host(self, address: str) -> str:
        return address if self.port == 80 else f"{address}:{self.port}"

    def hosts(self) -> list[str]:
        return [self.host(address) for address in (LOOPBACK, "localhost", *self.lan)]

    def links(self, role: Role) -> list[str]:
        """One for each network address, and last the one for this computer."""
        page = f"{FRONT_PAGES[role]}?key={getattr(self.keys, role)}"
        return [f"http://{self.host(address)}{page}" for address in (*self.lan, LOOPBACK)]

    def cookie_name(self, role: Role) -> str:
        # Browsers share cookies between ports, and one browser may hold both pages.
        return f"bloodied-{role}-{self.port}"

    def cookie(self, role: Role) -> str:
        value = f"{self.cookie_name(role)}={getattr(self.keys, role)}"
        return f"{value}; HttpOnly; Max-Age={COOKIE_SECONDS}; Path=/; SameSite=Lax"

    def role_by_link(self, request: HTTPConnection) -> Role | None:
        roles = (role for role, page in FRONT_PAGES.items() if page == request.scope["path"])
        return next((role for role in roles if self.keys.opens(role, request.query_params.get("key"))), None)

    def role_by_cookie(self, request: HTTPConnection) -> Role | None:
        """Any port's cookie will do, so the browser that renewed the links at one server keeps its other."""
        for role in FRONT_PAGES:
            held = (secret for name, secret in request.cookies.items() if name.startswith(f"bloodied-{role}-"))
            if any(self.keys.opens(role, secret) for secret in held):
                return role
        return None


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)


class Guard:
    def __init__(self, app: ASGIApp, door: Door) -> None:
        self.app, self.door = app, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        self.door.reread_keys()
        by_link = self.door.role_by_link(request)
        request.state.role = by_link or self.door.role_by_cookie(request)
        refused = self._refused(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if by_link and not refused:
                    headers.append("Set-Cookie", self.door.cookie(by_link))
            await send(message)

        return await (refused or self.app)(scope, receive, send_with_headers)

    def _refused(self, request: HTTPConnection) -> Response | None:
        host, path, role = request.headers.get("host", "").lower(), request.scope["path"], request.state.role
        reads = request.scope["method"] in ("GET", "HEAD")
        if host not in self.door.hosts():
            return refusal(403, "The table isn't served under that name. Use the link that bloodied serve printed.")
        if not reads and request.headers.get("origin") != f"http://{host}":
            return refusal(403, "Only the table's own pages may change it: the Origin header must match.")
        if role == "gm" or (reads and (path.startswith("/static/") or (role and path in FOR_PLAYERS))):
            return None
        if not path.startswith("/api/"):
            return FileResponse(PAGES / "locked.html", 403 if role else 401)
        if role:
            return refusal(403, "That is for the game master.")
        return refusal(401, "This page needs its link again: the secret is missing, or has been renewed.")
