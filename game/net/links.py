"""Links, and this machine's addresses to put in them."""

import base64
import ipaddress
import os
import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from game.i18n import _

PATH = "/g/{key}"
EVENT_PATH = "/e/{key}"
LONGEST_LINK = 400
LOOPBACK = "127.0.0.1"
_KEY_BYTES = 16
_USUAL_HOMES = ("192.168.", "10.")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "tun", "utun", "wg")


class Keys(NamedTuple):
    """The secret parts of a game's links. A seat keeps its link when a rematch swaps the sides."""

    first: str
    second: str
    watch: str

    @classmethod
    def new(cls) -> "Keys":
        """Draw three keys."""
        return cls(new_key(), new_key(), new_key())


def new_key() -> str:
    """Draw a key of 128 bits, in letters that can be read off a screen and typed."""
    return base64.b32encode(secrets.token_bytes(_KEY_BYTES)).decode().rstrip("=").lower()


def address(host: str, port: int) -> str:
    """Return a server's base URL."""
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def link(host: str, port: int, key: str) -> str:
    """Return the URL of a link."""
    return address(host, port) + PATH.format(key=key)


def read_link(text: str) -> str:
    """Return a link as people paste it, tidied, or raise `ValueError`."""
    text = text.strip(" \t\r\n<>\"'.,()")
    refusal = ValueError(_("A link looks like http://192.168.1.20:8151/g/KEY"))
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise refusal from None
    if not (usable and parts.path.strip("/") and text.isprintable() and len(text) <= LONGEST_LINK):
        raise refusal
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def is_event(link: str) -> bool:
    """Say whether a link is an event's, rather than a game's."""
    return urlsplit(link).path.startswith(EVENT_PATH.format(key=""))


def local_hosts() -> list[str]:
    """Return this machine's addresses on local networks, the likeliest first. None is public.

    `BLOCUS_HOST` overrules them. Without a network there is only loopback.
    """
    if host := os.environ.get("BLOCUS_HOST"):
        return [host]
    ranks = {}
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for host in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            kind = ipaddress.ip_address(host)
            if not (kind.is_global or kind.is_loopback or kind.is_link_local):
                ranks[host] = virtual, [not host.startswith(start) for start in _USUAL_HOMES]
    return sorted(ranks, key=ranks.__getitem__) or [LOOPBACK]
