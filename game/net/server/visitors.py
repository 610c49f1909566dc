"""Who sent a request, and what keeps one visitor or another site from shutting others out."""

import ipaddress
import time
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlsplit

from aiohttp import web

from game.net.limits import DAY

_HOME_PREFIX = 56
"""One subscriber has all the IPv6 addresses that share so many bits."""
_MOST_VISITORS = 50_000
_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".internal", ".home.arpa")


def visitor_at(address: str) -> str:
    """Return what stands for the visitor at an IP address."""
    if isinstance(ip := _ip(address), ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), _HOME_PREFIX), strict=False))
    return str(ip)


def visitor_of(request: web.Request) -> str:
    """Return who sent a request. Only a proxy on this machine is believed about that."""
    peer = request.remote or ""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).rpartition(",")[2]
    proxied = (ip := _ip(peer)) and ip.is_loopback and _ip(forwarded)
    return visitor_at(forwarded if proxied else peer)


def from_another_site(request: web.Request) -> bool:
    """Say whether a browser sends a request for a page that may not be ours.

    Without HTTPS a public name proves nothing, since its owner can point it at this machine.
    """
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    if (header := request.headers.get("Origin")) is None:
        return False
    try:
        origin = urlsplit(header.lower())
    except ValueError:
        return True
    name = origin.hostname or ""
    local = _ip(name) or "." not in name or name.endswith(_LOCAL_DOMAINS)
    return origin.netloc != request.host.lower() or not (local or origin.scheme == "https")


def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Read an IP address."""
    try:
        return ipaddress.ip_address(text.strip())
    except ValueError:
        return None


class TokenBucket:
    """Permits a burst of some events, and then a steady rate: a token bucket."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._updated = burst, time.monotonic()

    def take(self) -> bool:
        """Count an event if it is allowed, and say whether it is."""
        now = time.monotonic()
        left = min(self._burst, self._left + (now - self._updated) * self._per_second)
        self._left, self._updated = left - (left >= 1), now
        return left >= 1


Quotas = Callable[[str], TokenBucket]


def daily_quotas(count: int) -> Quotas:
    """Return a function that gives each visitor's allowance of so many events a day."""
    return lru_cache(_MOST_VISITORS)(lambda _visitor: TokenBucket(count, count / DAY))
