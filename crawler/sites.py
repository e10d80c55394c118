"""The sites. A variable can move where one is fetched from; what is stored keeps the real address."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from legal.sources import EGOV_HOST, HOSTS, KFS_HOST, NTA_HOST, Host


@dataclass(frozen=True)
class Site(Host):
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


SITES = {host: Site(**vars(host)) for host in HOSTS}
EGOV, NTA, KFS = SITES[EGOV_HOST], SITES[NTA_HOST], SITES[KFS_HOST]
