"""What stands between a public site and its visitors, in the place of nginx."""

from ipaddress import ip_address
from itertools import count

import httpx

OUTER_PROXY = "192.0.2.1"
"""Named in each request's chain. Unless the site trusts it, all visitors share this address."""

VISITORS = ip_address("198.18.0.0")


class Proxy(httpx.HTTPTransport):
    """Passes every request to one port of this machine.

    Each seems to come from a new address, and so meets no throttle, unless it names its own.
    """

    def __init__(self, port):
        super().__init__(verify=False)
        self.port = port
        self.addresses = (VISITORS + number for number in count())

    def handle_request(self, request):
        headers = request.headers.copy()
        address = headers.get("X-Forwarded-For") or next(self.addresses)
        headers["X-Forwarded-For"] = f"{address}, {OUTER_PROXY}"
        headers["X-Forwarded-Proto"] = request.url.scheme
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        passed = httpx.Request(
            request.method,
            url,
            headers=headers,
            stream=request.stream,
            extensions=request.extensions,
        )
        return super().handle_request(passed)
