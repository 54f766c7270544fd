"""A network between a browser and the site, which a test can break."""

import threading
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import sleep
from urllib.parse import urlsplit

UP, CUT, HUNG, HOTEL, REPLACED = "up", "cut", "hung", "hotel", "replaced"
UNSENT_HEADERS = "connection", "content-length", "transfer-encoding", "accept-encoding"


class Network(ThreadingHTTPServer):
    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site = urlsplit(site).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.state = UP
        self.swaps = {}  # text of the site's answers, and what to give in its place

    def handle_error(self, request, client_address):
        """A browser drops requests as it leaves a page."""


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        state = self.server.state
        if state == HUNG:
            while self.server.state == HUNG:
                sleep(0.05)
        elif state == HOTEL:
            self.answer(200, [("Content-Type", "text/html")], b"<h1>Welcome to our hotel</h1>")
        elif state == REPLACED:
            status = 200 if self.path.endswith("/") else 404
            self.answer(status, [("Content-Type", "text/html")], b"<h1>An older site</h1>")
        elif state == UP and not self.path.endswith("/events"):
            headers = {k: v for k, v in self.headers.items() if k.lower() not in UNSENT_HEADERS}
            site = HTTPConnection(self.server.site)
            site.request(self.command, self.path, body, headers)
            got = site.getresponse()
            self.answer(got.status, got.getheaders(), got.read())
            site.close()

    do_GET = do_POST = relay

    def answer(self, status, headers, content):
        for old, new in self.server.swaps.items():
            content = content.replace(old.encode(), new.encode())
            headers = [(name, value.replace(old, new)) for name, value in headers]
        self.send_response(status)
        for name, value in headers:
            if name.lower() not in (*UNSENT_HEADERS, "cache-control"):
                self.send_header(name, value)
        self.send_header("Cache-Control", "no-store")  # so that only the service worker keeps files
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content)

    def log_message(self, *said):
        pass


@contextmanager
def network_to(site):
    with Network(site) as network:
        threading.Thread(target=network.serve_forever, args=[0.05], daemon=True).start()
        yield network
        network.state = CUT
        network.shutdown()
