"""The two sites. A variable can move where one is fetched from; what is stored keeps the real address."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from legal.guidance import ORIGIN


@dataclass(frozen=True)
class Site:
    name: str
    origin: str
    variable: str

    @property
    def fetch_origin(self) -> str:
        return (os.environ.get(self.variable) or self.origin).rstrip("/")

    @property
    def has_usable_origin(self) -> bool:
        try:
            parts = urlsplit(self.fetch_origin)
            return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            return False

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.fetch_origin).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    def path_of(self, url: str) -> str | None:
        """The path and query of a URL on this site, real or moved. None for any other host."""
        parts = urlsplit(url)
        if parts.netloc and parts.netloc not in (
            urlsplit(self.origin).netloc,
            urlsplit(self.fetch_origin).netloc,
        ):
            return None
        if parts.scheme not in ("", "http", "https") or not parts.path.startswith("/"):
            return None
        return parts.path + (f"?{parts.query}" if parts.query else "")


EGOV = Site("e-Gov", "https://laws.e-gov.go.jp", "HOUKI_EGOV_URL")
NTA = Site("国税庁", ORIGIN, "HOUKI_NTA_URL")
