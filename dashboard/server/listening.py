"""Where the server listens, and whose word it takes for a client's address."""

import errno
import socket
from ipaddress import ip_address
from typing import Any

from django.conf import settings

from extraction.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    try:
        address = ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise InputError("--host takes one of this machine's IP addresses, or 0.0.0.0 for all of them.") from None
    if not address.is_loopback:
        _require_public_settings(host)
    try:
        return socket.create_server((str(address), port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        number = getattr(error, "errno", None)
        if number in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            raise InputError(f"{host} is no address of this machine. Choose another with --host.") from None
        trouble = "is already in use" if number == errno.EADDRINUSE else "cannot be used"
        raise InputError(f"Port {port} {trouble}. Choose another with --port.") from None


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def proxy_options(listener: socket.socket) -> dict[str, Any]:
    """Waitress drops every X-Forwarded header but these, and these too unless the proxy sent them."""
    if settings.PUBLIC_URL.scheme != "https":
        return {}
    return {
        "trusted_proxy": settings.PROXY_ADDRESS or ("::1" if listener.family == socket.AF_INET6 else "127.0.0.1"),
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        # For a proxy that does not name the scheme, whose clients would otherwise be redirected for ever.
        "url_scheme": "https",
    }


def _require_public_settings(host: str) -> None:
    if not settings.PUBLIC_URL.hostname:
        raise InputError(f"Other machines could reach {host}. Set HOSTSCOPE_URL to the address that they will use.")
    if settings.PUBLIC_URL.scheme == "https" and not settings.PROXY_ADDRESS:
        raise InputError(f"To listen on {host} behind a TLS proxy, set HOSTSCOPE_PROXY to the proxy's IP address.")
