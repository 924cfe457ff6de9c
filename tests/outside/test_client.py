import gzip
import ssl
from datetime import datetime
from email.utils import formatdate

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from screening.outside import client, sockets
from screening.outside.errors import BadAddress, RequestFailed, Throttled, TimedOut, Unavailable
from tests.fake_web import LOOPBACK, Reply, redirect


def get(url, **options):
    usual = {"max_bytes": 1000, "max_seconds": 30, "named_hosts": ["named.test", "also.test"]}
    return client.send(url, **usual | {"wait_for": lambda host: None} | options)


def test_which_addresses_are_public():
    private = """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
        255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1
        2002:a00:1::"""
    public = ["130.14.29.110", "2607:f220::1", "::ffff:130.14.29.110", "64:ff9b::130.14.29.110"]
    assert list(filter(sockets.is_public, private.split() + public)) == public


@pytest.mark.parametrize("redirected", [False, True])
def test_a_private_address_or_another_scheme_is_refused_before_any_connection(web, redirected):
    web.addresses["mixed.test"] = ["130.14.29.110", LOOPBACK]
    private = [web.url(f"{host}/a") for host in (LOOPBACK, "inside.test", "mixed.test")]
    disguised = [f"http://named.test@inside.test:{web.port}/", f"http://inside.test:{web.port}\\@named.test/"]
    urls = [*private, *disguised, "file:///a.pdf", "ftp://named.test/a.pdf", "http://[", "javascript:a()"]
    for url in urls:
        with pytest.raises(BadAddress):
            get(web.serve("named.test/a", redirect(url)) if redirected else url)
    assert (
        web.requests == ["named.test/a"] * len(web.connections) == ["named.test/a"] * len(urls) * redirected
    )


def test_a_host_that_cannot_be_shown_or_stored_is_not_quoted(web):
    with pytest.raises(BadAddress, match=r"^The link does not lead"):
        get(web.serve("named.test/a", redirect("http://a\x01b/")))


def test_the_address_that_was_checked_is_the_one_connected_to(web, monkeypatch):
    monkeypatch.setattr(sockets, "is_public", lambda address: address == LOOPBACK)
    url = web.serve("changing.test/a", b"Here")
    reply = get(url, wait_for=lambda host: web.addresses.update({host: ["10.0.0.1"]}))
    assert (reply.content, web.connections) == (b"Here", [LOOPBACK])


def test_a_certificate_is_held_to_the_name_and_not_the_address(web, monkeypatch, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=journal.test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2200, 1, 1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("journal.test")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, both = serialization.Encoding.PEM, tmp_path / "journal.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    both.write_bytes(certificate.public_bytes(pem) + private)
    web.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    web.tls.load_cert_chain(both)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(both))
    monkeypatch.setattr(sockets, "is_public", lambda address: address == LOOPBACK)
    assert get(web.serve("journal.test/a", b"Here")).content == b"Here"
    with pytest.raises(Unavailable, match="secure connection"):
        get(web.serve("other.test/a", b"Here"))


def test_the_sites_proxy_is_used_but_not_for_a_private_address(web, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", web.url("proxy.test/"))
    web.addresses["journal.test"] = ["130.14.29.110"]
    get("http://journal.test/a")
    with pytest.raises(BadAddress):
        get(web.url("inside.test/a"))
    assert (web.connections, web.requests[0].endswith("http://journal.test/a")) == ([LOOPBACK], True)


def test_redirects_are_paced_and_carry_cookies_but_not_the_key_to_another_host(web):
    web.serve("named.test/b", redirect(web.serve("also.test/c", b"Here")))
    url, paced = web.serve("named.test/a", redirect("b", **{"Set-Cookie": "seen=1"})), []
    assert get(url, key="secret", wait_for=paced.append).check() == b"Here"
    assert paced == ["named.test", "named.test", "also.test"]
    sent = [(headers["Authorization"], headers["Cookie"]) for headers in web.headers]
    assert sent == [("Bearer secret", None), ("Bearer secret", "seen=1"), (None, None)]
    assert web.headers[0]["User-Agent"].startswith("Winnow/")


@pytest.mark.parametrize(
    ("reply", "error", "words"),
    [
        (redirect("a"), RequestFailed, "too many times"),
        (Reply(b"x" * 1001), RequestFailed, "more than the limit"),
        (Reply(gzip.compress(b"x" * 9999), headers={"Content-Encoding": "gzip"}), RequestFailed, "the limit"),
        (Reply(b"x", headers={"Content-Length": 2}), Unavailable, "broke off"),
        (Reply(status=403), RequestFailed, "refused the request"),
        (Reply(status=502), Unavailable, "HTTP 502"),
        (Reply(status=429), Throttled, "too many requests"),
    ],
)
def test_a_failure_names_its_host_and_cause_but_not_the_address(web, reply, error, words):
    with pytest.raises(error, match=f"^named.test .*{words}") as raised:
        get(web.serve("named.test/a", reply) + "?key=secret").check()
    assert (raised.type, "secret" in str(raised.value)) == (error, False)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nHeader:", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_reply_that_trickles_is_cut_off(web, start):
    with pytest.raises(TimedOut):
        get(web.serve("named.test/a", Reply(trickles=start)), max_seconds=0.1)


def test_retry_after_is_seconds_or_a_date(web, monkeypatch):
    monkeypatch.setattr(client, "time", lambda: 1_700_000_000)
    waits = {"7": 7, formatdate(client.time() + 90, usegmt=True): 90, "soon": 0, "-1": 0, "9" * 30: 86_400}
    for header, seconds in waits.items():
        url = web.serve("named.test/a", Reply(status=503, headers={"Retry-After": header}))
        assert (get(url).retry_after, get(url).is_throttled) == (seconds, seconds > 0)
