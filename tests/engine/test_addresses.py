"""The rules alone: no test here connects to anything."""

import socket

import pytest

from evalconsole.engine.http.addresses import LinkLocalError, guarded_socket, is_allowed, is_link_local


@pytest.mark.parametrize("address", ["169.254.0.1", "169.254.255.254", "fe80::1", "fe80::1%eth0", "::ffff:169.254.3.4"])
def test_link_local_addresses_are_recognised(address):
    assert is_link_local(address)


@pytest.mark.parametrize("address", ["64:ff9b::169.254.3.4", "fd00:ec2::254", "fd20:ce::254", "100.100.100.200"])
def test_other_ways_to_a_cloud_machines_credentials_count_as_link_local(address):
    assert is_link_local(address)


@pytest.mark.parametrize("address", ["64:ff9b::192.0.2.1", "fd00::1", "100.100.100.201"])
def test_their_neighbours_do_not(address):
    assert not is_link_local(address)


@pytest.mark.parametrize("address", ["127.0.0.1", "10.0.0.8", "169.253.255.255", "192.0.2.1", "::1", "2001:db8::1"])
def test_private_and_public_addresses_are_not_link_local(address):
    assert not is_link_local(address)


def test_no_socket_is_made_for_a_link_local_address():
    with pytest.raises(LinkLocalError):
        guarded_socket((socket.AF_INET, socket.SOCK_STREAM, 0, "", ("169.254.0.1", 80)))


@pytest.mark.parametrize(
    ("host", "entries", "allowed"),
    [
        ("anything.test", [], True),
        ("Agent.Example.test.", [" agent.example.test"], True),
        ("agent.example.test", ["example.test"], False),
        ("agent.example.test", ["*.example.test"], True),
        ("badexample.test", ["*.example.test"], False),
        ("example.test.other.test", ["example.test", "*.example.test"], False),
        ("10.1.2.3", ["10.0.0.0/8"], True),
        ("11.1.2.3", ["10.0.0.0/8"], False),
        ("::1", ["[::1]"], True),
        ("::1%.example.test", ["*.example.test"], False),
        ("", ["example.test"], False),
    ],
)
def test_allow_list(host, entries, allowed):
    assert is_allowed(host, entries) is allowed
