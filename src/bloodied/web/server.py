"""Listening on a port, and running the application there."""

import errno
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from bloodied.core.errors import Refused
from bloodied.web.app import make_app
from bloodied.web.guard import LOOPBACK, Door
from bloodied.web.room import Room


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
        # Windows and macOS would give every address though another program has loopback, and so the game master's link.
        if lan:
            listener.close()
            listener = socket.create_server(("", port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "it is in use, perhaps by Bloodied in another window" if busy else error.strerror
        raise Refused(f"Can't listen on port {port}: {cause}. Choose another with --port.") from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> tuple[str, ...]:
    return likeliest_first(ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))


def likeliest_first(addresses: Iterable[str]) -> tuple[str, ...]:
    """Home routers hand out 192.168 and then 10, where containers and VPNs favour the other ranges."""
    usable = [each for each in addresses if not (IPv4Address(each).is_loopback or IPv4Address(each).is_link_local)]
    return tuple(sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10."))))


class Server(uvicorn.Server):
    def __init__(self, room: Room, door: Door) -> None:
        self.app = make_app(room, door)
        # There is no access log, because a link's secret would be in it.
        quiet = uvicorn.Config(self.app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3)
        super().__init__(quiet)
        self.room = room
        # Saving a line gives up the interpreter hundreds of times, and by default an outlook would keep it 5 ms each.
        sys.setswitchinterval(0.0002)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for responses to finish, and a stream never would.
        self.room.open = False
        self.room.wake()
        await super().shutdown(sockets)
