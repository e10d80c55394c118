"""Proxies, passwords, certificates and slow first answers. The proxy and the site are both ours, on loopback."""

import os
import ssl
import subprocess
import sys
import threading
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.client import houki
from tests.support.egov import Egov
from tests.support.law_xml import article
from tests.support.processes import houki_after

PASSWORD = "himitsu/aikotoba@'"
ENCODED = "himitsu%2Faikotoba%40'"
BASIC = "Basic " + b64encode(f"yamada:{PASSWORD}".encode()).decode()


@pytest.fixture
def gate():
    """Refuses everything, as a proxy with 407 and as a site with 401. `shown` has the credentials that it got."""

    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            as_proxy = self.headers["Proxy-Authorization"]
            server.shown.append(as_proxy or self.headers["Authorization"])
            self.send_error(407 if as_proxy else 401)

        do_CONNECT = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        server.shown, server.address = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def proxied(gate, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "nothing.invalid")
    for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://yamada:{ENCODED}@{gate.address}")
    return gate


def assert_no_credentials(db, *outputs):
    stored = b"".join(file.read_bytes() for file in db.parent.iterdir()).decode("latin-1")
    for text in (*outputs, stored, houki("status").out, houki("status", "--json").out):
        assert [word for word in ("yamada", "himitsu", "aikotoba", BASIC[6:]) if word in text] == []


@pytest.mark.parametrize("scheme", ["https", "http"])
def test_a_proxys_407_is_named_and_its_password_is_not_even_logged(db, proxied, monkeypatch, scheme):
    monkeypatch.setenv("HOUKI_EGOV_URL", f"{scheme}://{proxied.address}")
    monkeypatch.setenv("DEBUG", "1")
    # A site on loopback is otherwise fetched directly.
    command = houki_after("from crawler.sites import Site; Site.is_local = False")
    ran = subprocess.run([*command, "crawl", "laws", "--json"], capture_output=True, encoding="utf-8")
    assert (ran.returncode, "407" in ran.stdout, "HTTPS_PROXY" in ran.stdout) == (1, True, True)
    assert ("DEBUG:" in ran.stderr, "With no network" in ran.stderr) == (True, False)
    assert set(proxied.shown) == {BASIC}
    assert_no_credentials(db, ran.stdout, ran.stderr)


def test_a_site_variables_password_is_sent_and_never_shown(db, gate, monkeypatch, caplog):
    monkeypatch.setenv("HOUKI_EGOV_URL", f"http://yamada:{ENCODED}@{gate.address}")
    monkeypatch.setenv("HOUKI_NTA_URL", os.environ["HOUKI_NTA_URL"].replace("//", f"//yamada:{ENCODED}@"))
    caplog.set_level("DEBUG", "scrapy")
    monkeypatch.setenv("DEBUG", "1")
    ran = houki("crawl")
    assert ("HTTP 401" in ran.out, "cannot reach" in ran.out, set(gate.shown)) == (True, True, {BASIC})
    assert_no_credentials(db, ran.out, ran.err, caplog.text)


@pytest.mark.parametrize(
    "written", ["yamada:himitsu@{}", "http://yamada:himitsu/aikotoba@{}", "ftp://yamada@{}"]
)
def test_an_unusable_site_variable_is_not_echoed_with_its_password(db, gate, monkeypatch, written):
    monkeypatch.setenv("HOUKI_EGOV_URL", written.format(gate.address))
    ran = houki("crawl")
    assert (ran.status, "HOUKI_EGOV_URL" in ran.err) == (2, True)
    assert_no_credentials(db, ran.err)


def test_a_slow_robots_txt_gets_the_full_timeout_on_the_second_try(egov, crawl, monkeypatch):
    monkeypatch.setattr("crawler.connection._FIRST_CONTACT_SECONDS", 0.05)
    egov.add("見本税法", article(1, "趣旨", "文言"))
    egov.before_reply = lambda path: path == "/robots.txt" and egov.closing.wait(0.3)
    assert crawl("laws")["laws"]["counts"] == {"stored": 1}


@pytest.fixture
def certificate(tmp_path):
    """A PEM file: a self-signed certificate for 127.0.0.1, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=An office")
    signed = (
        x509.CertificateBuilder(
            name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1)
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "office.pem").write_bytes(signed.public_bytes(pem) + private)
    return tmp_path / "office.pem"


@pytest.fixture
def egov_over_tls(certificate, monkeypatch):
    site, context = Egov(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    site.serve_over_tls(context)
    site.add("見本税法", article(1, "趣旨", "文言"))
    monkeypatch.setenv("HOUKI_EGOV_URL", site.url)
    with site:
        yield


def test_an_untrusted_certificate_is_named_as_that_until_ssl_cert_file_has_it(
    egov_over_tls, crawl, certificate
):
    ran = houki("crawl", "laws")
    assert (ran.status, "TLS failure" in ran.out, "SSL_CERT_FILE" in ran.out) == (1, True, True)
    assert "With no network" not in ran.err
    assert crawl("laws", SSL_CERT_FILE=str(certificate))["laws"]["counts"] == {"stored": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system's store is not a file")
def test_an_authority_that_only_the_systems_store_has_is_trusted(
    egov_over_tls, crawl, certificate, monkeypatch
):
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(certificate)])
    nowhere = str(certificate.with_name("absent"))
    assert crawl("laws", SSL_CERT_FILE=nowhere, SSL_CERT_DIR=nowhere)["laws"]["counts"] == {"stored": 1}
