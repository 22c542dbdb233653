"""Fails any attempt to reach another host. Processes that tests start get it through PYTHONPATH."""

import ipaddress
import sys


class DialledOut(BaseException):
    """Not an Exception, so that no retry loop can swallow it."""


def _is_local(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "localhost")


def _guard(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event == "socket.getaddrinfo":
        host = arguments[0]
    else:
        return
    if not _is_local(host):
        raise DialledOut(host)


sys.addaudithook(_guard)
