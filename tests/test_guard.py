import sys

import pytest

from tests.support.guard.sitecustomize import DialledOut


def test_the_guard_stops_a_look_up_or_a_connection_beyond_loopback():
    # Only the audit events are raised: no socket is opened.
    with pytest.raises(DialledOut):
        sys.audit("socket.getaddrinfo", "example.invalid", 443, 0, 0, 0)
    with pytest.raises(DialledOut):
        sys.audit("socket.connect", None, ("example.invalid", 443))
    sys.audit("socket.connect", None, ("127.0.0.1", 443))
