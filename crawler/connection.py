"""How a site is connected to, and what to tell the user when that fails."""

import ssl
from enum import StrEnum
from urllib.parse import urlsplit

import truststore
from aiohttp import ClientHttpProxyError, ClientProxyConnectionError
from scrapy import Request
from scrapy.core.downloader.handlers._aiohttp import AiohttpDownloadHandler
from scrapy.crawler import Crawler

from store.credentials import without_credentials

PROXY_AUTHENTICATION_REQUIRED = 407
PROXY_WANTS_PASSWORD = (
    "HTTP 407, Proxy Authentication Required; check the user name and password in HTTPS_PROXY"
)


class Obstacle(StrEnum):
    """Each value begins the message, and the site's address follows it."""

    NETWORK = "cannot reach"
    TLS = "TLS failure with"
    PROXY = "proxy failure on the way to"


class SiteUnreachable(Exception):
    """The site has not answered once."""

    def __init__(self, obstacle: Obstacle, why: str) -> None:
        super().__init__(why)
        self.obstacle = obstacle


class SystemTrustHandler(AiohttpDownloadHandler):
    """Scrapy's handler, trusting the system's certificates, where offices install their own authority."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._ssl_context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._ssl_context.load_default_certs()  # so that SSL_CERT_FILE counts on Windows and macOS too

    def _extract_proxy_url_with_creds(self, request: Request) -> str | None:
        """Scrapy leaves a `/` in the password unescaped, which would make the user's name the host."""
        url = super()._extract_proxy_url_with_creds(request)
        if not url or "@" not in url:
            return url
        scheme = urlsplit(url).scheme
        credentials, _, address = url.removeprefix(f"{scheme}://").rpartition("@")
        return f"{scheme}://{credentials.replace('/', '%2F')}@{address}"


def diagnose(error: Exception) -> SiteUnreachable:
    """`error` is one of Scrapy's, whose cause is aiohttp's."""
    cause = error.__cause__
    why = without_credentials(str(error)) or type(error).__name__
    if isinstance(cause, ClientHttpProxyError):
        wants_password = cause.status == PROXY_AUTHENTICATION_REQUIRED
        return SiteUnreachable(
            Obstacle.PROXY, PROXY_WANTS_PASSWORD if wants_password else f"HTTP {cause.status}"
        )
    if isinstance(cause, ClientProxyConnectionError):
        return SiteUnreachable(Obstacle.PROXY, f"{why}; check HTTPS_PROXY")
    if isinstance(cause, ssl.SSLCertVerificationError):
        return SiteUnreachable(
            Obstacle.TLS,
            f"its certificate is not trusted ({why}); if your office inspects TLS, add its certificate"
            " authority to the system's store, or name a PEM file of it in SSL_CERT_FILE",
        )
    return SiteUnreachable(Obstacle.TLS if isinstance(cause, ssl.SSLError) else Obstacle.NETWORK, why)
