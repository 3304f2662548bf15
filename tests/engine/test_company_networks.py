"""Proxies and trusted certificates. No name is really looked up, and the proxy reaches only this test's own server."""

import base64
import select
import socket
import ssl
from contextlib import suppress

import pytest

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.http import addresses
from evalconsole.engine.http.network import Proxies
from tests.engine.harness import with_client
from tests.engine.test_outbound import endpoint
from tests.support.servers import JsonServer, Request, Response, in_order
from tests.support.services import free_port
from tests.support.tls_proxy import key_and_certificate

SIGNED_IN = "Basic " + base64.b64encode(b"ida:s3cr@t").decode()


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """What this machine can resolve."""
    known, real = {"localhost": "127.0.0.1", "127.0.0.1": "127.0.0.1"}, socket.getaddrinfo

    def resolve(host, *arguments, **options):
        if host not in known:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(known[host], *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return known


@pytest.fixture
def secure(tmp_path):
    """`agent.test`, with a certificate that no public authority signed."""
    server, context = JsonServer(in_order({"from": "agent"})), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.certificate = tmp_path / "company.pem"
    server.certificate.write_bytes(key_and_certificate("agent.test"))
    context.load_cert_chain(server.certificate)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        yield server


@pytest.fixture
def proxy(secure, monkeypatch):
    """Answers plain requests itself, and joins every tunnel to `secure`."""
    server = JsonServer(lambda _: Response({"from": "proxy"}, server.status))

    class Tunnelling(server.RequestHandlerClass):
        def do_CONNECT(self):  # noqa: N802
            server.requests.append(Request(self.path, self.headers, b""))
            self.send_response(server.status)
            self.end_headers()
            self.close_connection = True
            if server.status == 200:
                with suppress(OSError), socket.create_connection(secure.server_address) as onward:
                    other = {self.connection: onward, onward: self.connection}
                    while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                        other[ready].sendall(data)

    server.RequestHandlerClass, server.status = Tunnelling, 200
    for name in ("HTTP_PROXY", "HTTPS_PROXY"):
        monkeypatch.setenv(name, server.url.replace("//", "//ida:s3cr%40t@"))
    with server:
        yield server


def call(url, allowed_hosts=()):
    return with_client(lambda http: http.post(endpoint(url, headers={"X-Key": "k3y"}), {}), allowed_hosts).value


def test_a_plain_request_goes_to_the_proxy_though_only_that_can_resolve_the_name(proxy):
    assert call("http://agent.test/chat", ["agent.test"]) == {"from": "proxy"}
    [request] = proxy.requests
    assert (request.path, request.headers["Proxy-Authorization"]) == ("http://agent.test/chat", SIGNED_IN)


def test_in_a_tunnel_neither_sees_the_others_secret(proxy, secure, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))

    assert call("https://agent.test/") == {"from": "agent"}
    [tunnel], [request] = proxy.requests, secure.requests
    assert tunnel.path == "agent.test:443"
    assert (tunnel.headers["Proxy-Authorization"], tunnel.headers["X-Key"]) == (SIGNED_IN, None)
    assert (request.headers["Proxy-Authorization"], request.headers["X-Key"]) == (None, "k3y")


def test_a_certificate_counts_only_if_it_is_trusted_and_for_that_host(proxy, secure, names, monkeypatch):
    names["agent.test"] = "127.0.0.1"
    monkeypatch.setenv("NO_PROXY", "agent.test")
    direct = f"https://agent.test:{secure.server_port}/"
    with pytest.raises(FaultError, match=r"certificate is not trusted.*SSL_CERT_FILE"):
        call(direct)

    monkeypatch.setenv("SSL_CERT_FILE", str(secure.certificate))
    assert (call(direct), proxy.requests) == ({"from": "agent"}, [])
    with pytest.raises(FaultError, match=r"reached at other\.test:443: its certificate is not trusted"):
        call("https://other.test/")


def test_the_allow_list_is_for_the_host_behind_the_proxy(proxy):
    with pytest.raises(FaultError, match=r"agent\.test is not an allowed host"):
        call("http://agent.test/", ["127.0.0.1"])
    assert not proxy.requests


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_proxy_is_not_asked_for_a_link_local_address(proxy, names, monkeypatch, scheme):
    """Loopback stands in for one."""
    names["agent.test"] = "127.0.0.9"
    monkeypatch.setattr(
        addresses, "is_link_local", lambda address: str(addresses.ipaddress.ip_address(address)) == "127.0.0.9"
    )
    for host in ("agent.test", "0x7f000009", "2130706441", "127.9"):
        with pytest.raises(FaultError, match="link-local addresses are never called"):
            call(f"{scheme}://{host}/", [host])
    assert not proxy.requests


def test_a_credential_service_is_known_by_name_and_spelling_without_a_look_up():
    assert all(
        map(addresses.names_link_local, ["Metadata.Google.Internal.", "169.254.0.1.", "0xa9fe0001", "[fe80::1]"])
    )
    assert not any(map(addresses.names_link_local, ["metadata.example.com", "10.0.0.1", "::1"]))


@pytest.mark.parametrize(
    ("url", "status", "way_out"),
    [
        ("http://agent.test/", 407, "password"),
        ("https://agent.test/", 407, "password"),
        ("https://agent.test/", 403, "NO_PROXY"),
    ],
)
def test_a_refusal_by_the_proxy_is_blamed_on_it(proxy, url, status, way_out):
    proxy.status = status
    with pytest.raises(
        FaultError, match=f"the proxy at 127.0.0.1:{proxy.server_port} .* {status}.*{way_out}"
    ) as caught:
        call(url)
    assert "s3cr" not in str(caught.value)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("ida:s3cret@127.0.0.1:{}", "the proxy could not be reached at 127.0.0.1"),
        ("socks5://ida:s3cret@127.0.0.1:{}", "HTTPS_PROXY must be an address"),
        ("http://ida:s3cret@127.0.0.1:x{}", "HTTPS_PROXY must be an address"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_named_and_never_bypassed(monkeypatch, secure, names, setting, cause):
    names["agent.test"] = "127.0.0.1"
    monkeypatch.setenv("https_proxy", setting.format(free_port()))
    with pytest.raises(FaultError, match=cause) as caught:
        call(f"https://agent.test:{secure.server_port}/")
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize(
    ("no_proxy", "direct", "proxied"),
    [
        ("", ["localhost", "127.0.0.2", "[::1]", "host.docker.internal"], ["a.test", "10.0.0.1"]),
        ("a.test, .b.test,*.c.test", ["A.test", "x.a.test", "b.test", "x.b.test", "x.c.test"], ["xa.test"]),
        ("10.0.0.0/8,fd00::80,[fd00::2]:80", ["10.1.2.3", "[fd00::80]", "[fd00::2]"], ["11.0.0.1", "[fd00::]"]),
        ("a.test:8080", ["a.test:8080"], ["a.test"]),
        ("*", ["a.test"], []),
    ],
)
def test_which_hosts_are_called_directly(monkeypatch, no_proxy, direct, proxied):
    monkeypatch.setenv("HTTP_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert [host for host in direct + proxied if Proxies().for_address(f"http://{host}/") is None] == direct
