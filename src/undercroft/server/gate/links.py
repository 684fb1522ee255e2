"""The addresses at which other devices reach this server, as links and QR codes."""

import ipaddress

import ifaddr
import segno

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its own loopback


def origin(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def outward(host: str) -> str:
    """The name by which others reach a server that listens on `host`."""
    if host not in EVERYWHERE:
        return host
    found = [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 == (host == "0.0.0.0")
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return min(usable, key=_unlikeliness, default=EVERYWHERE[host])


def _unlikeliness(address: str) -> int:
    """Homes use 192.168 most; 172 is more often a bridge to containers."""
    return next(
        n for n, start in enumerate(("192.168.", "10.", "172.", "")) if address.startswith(start)
    )


def svg_code(url: str) -> str:
    code = segno.make_qr(url, error="m")
    return code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)


def print_code(url: str) -> None:
    segno.make_qr(url).terminal(compact=True, border=2)
