"""The sites. A variable can move where one is fetched from; what is stored keeps the real address."""

import ipaddress
import os
from base64 import b64encode
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes, urlsplit

from legal.sources import EGOV_HOST, HOSTS, NTA_HOST, Host


@dataclass(frozen=True)
class Site(Host):
    @property
    def given(self) -> str:
        """The origin as the variable gives it, which may include a password."""
        return (os.environ.get(self.variable) or self.origin).rstrip("/")

    @property
    def fetch_origin(self) -> str:
        """Without credentials, so that no request's address, and hence no message, can hold them."""
        parts = urlsplit(self.given)
        return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()

    @property
    def authorization(self) -> bytes | None:
        parts = urlsplit(self.given)
        if parts.username is None:
            return None
        return b"Basic " + b64encode(unquote_to_bytes(f"{parts.username}:{parts.password or ''}"))

    @property
    def has_usable_origin(self) -> bool:
        try:
            parts = urlsplit(self.given)
            is_http = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            return False
        # After a `/`, `?` or `#` in a password, the user's name would be taken for the host.
        return is_http and "@" not in parts.path + parts.query + parts.fragment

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
EGOV, NTA = SITES[EGOV_HOST], SITES[NTA_HOST]
