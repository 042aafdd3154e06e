"""A stand-in for Hugging Face on this machine, which serves one model's files."""

import hashlib
import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    status = 200  # any other refuses every request
    pause = 0.0  # seconds between the tenths of a file

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.requests = files, []
        self.address = f"http://127.0.0.1:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.command, self.path, self.headers))
        revision, _, name = self.path.partition("/resolve/")[2].partition("/")
        listing = {"id": "some/model", "siblings": [{"rfilename": each} for each in hub.files]}
        content = hub.files.get(name) if name else json.dumps(listing).encode()
        status = 404 if content is None else hub.status
        content = content if status == 200 else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("X-Repo-Commit", revision if len(revision) == 40 else "a" * 40)
        self.end_headers()
        tenth = len(content) // 10 + 1
        with suppress(ConnectionError):
            for start in range(0, len(content) if self.command == "GET" else 0, tenth):
                self.wfile.write(content[start : start + tenth])
                time.sleep(hub.pause * (tenth > 1e6))

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(files):
    with Hub(files) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
