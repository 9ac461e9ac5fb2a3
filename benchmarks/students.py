"""Simulated students. They speak the real protocols: HTTP, Streamlit's protobuf stream, and the live channel."""

import asyncio
import json
import math
import re
import time
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

ASKED_PER_SECOND = 30
PATIENCE = 60


class Student:
    """One browser tab. `number` gives it settings of its own, so that no cache flatters the server."""

    def __init__(self, address, number):
        self.address, self.number = address, number
        self.widgets, self.cached, self.lags, self.frames, self.errors = {}, set(), [], 0, 0
        self.query, self.page, self.session = "", "", ""

    async def fetch(self, paths):
        """Download what a first visit downloads, over one connection."""
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(self.address).port, limit=1 << 22)
        for path in paths:
            writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            self.errors += not head.startswith(b"http/1.1 200")
            if length := re.search(rb"content-length: (\d+)", head):
                await reader.readexactly(int(length[1]))
                continue
            while len(await reader.readexactly(int(await reader.readline(), 16) + 2)) > 2:
                pass
        writer.close()

    async def arrive(self, link, page=""):
        self.stream, self.live = [await self._connect(path) for path in ("_stcore/stream", "live/frames")]
        self.query, self.page = urlencode(link), page
        await self.rerun()

    async def leave(self):
        await asyncio.gather(self.stream.close(), self.live.close())

    async def rerun(self, key=None, fill=None):
        """Change the widget with that key, if any, and wait for the page. Returns the seconds to its figure."""
        message, start, figure = BackMsg(), time.perf_counter(), None
        state = message.rerun_script
        state.query_string, state.page_name = self.query, self.page
        state.cached_message_hashes.extend(self.cached)
        if key:
            fill(state.widget_states.widgets.add(id=self.widgets[key]))
        await self.stream.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.stream.recv(), PATIENCE))
            kind = reply.WhichOneof("type")
            if reply.metadata.cacheable:
                self.cached.add(reply.hash)
            if kind == "script_finished" and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return (figure or time.perf_counter()) - start
            if kind == "page_info_changed":
                self.query = reply.page_info_changed.query_string
            elif kind == "new_session":
                self.session = reply.new_session.initialize.session_id
            elif kind == "delta" and (name := reply.delta.new_element.WhichOneof("type")):
                element = getattr(reply.delta.new_element, name)
                self.errors += name == "exception"
                if name in ("bidi_component", "plotly_chart"):
                    figure, self.figure = time.perf_counter(), element
                if identity := getattr(element, "id", ""):
                    self.widgets[identity.split("-", 2)[-1]] = identity

    async def drag(self, request, seconds, in_flight=2, per_second=ASKED_PER_SECOND):
        """Sweep a slider as the stage does: always the newest value, and only so many requests in flight."""
        sent, start = [], time.perf_counter()

        async def listen():
            async for reply in self.live:
                self.lags.append(time.perf_counter() - sent.pop(0))
                self.errors += reply.startswith('{"error"')
                self.frames += time.perf_counter() - start < seconds
                room.set()

        room, listener = asyncio.Event(), asyncio.create_task(listen())
        await asyncio.sleep(self.number % 30 / 30 / per_second)
        while (now := time.perf_counter() - start) < seconds:
            if len(sent) >= in_flight:
                room.clear()
                await asyncio.wait_for(room.wait(), PATIENCE)
                continue
            sent.append(time.perf_counter())
            await self.live.send(json.dumps(request(0.5 + 0.5 * math.sin(1.3 * now + self.number))))
            await asyncio.sleep(1 / per_second - (time.perf_counter() - start - now))
        while sent:
            room.clear()
            await asyncio.wait_for(room.wait(), PATIENCE)
        listener.cancel()
        with suppress(asyncio.CancelledError):
            await listener

    async def _connect(self, path):
        url = f"{self.address.replace('http', 'ws')}/{path}"
        return await connect(
            url, origin=self.address, proxy=None, max_size=None, compression=None, open_timeout=PATIENCE
        )


class OnPlayground(Student):
    def link(self):
        return {"seed": str(self.number % 201), "noise": f"{1 + self.number // 201 * 0.02:.2f}"}

    async def arrive(self):
        await super().arrive(self.link())
        self.have = [panel["digest"] for panel in json.loads(json.loads(self.figure.json)["frame"])["panels"]]

    def request(self, share):
        edit = {"set": {"rate": f"{10 ** (4 * share - 2):.4g}"}}
        return {"scene": "playground", "link": self.link(), "edits": [edit], "have": self.have, "pointer": None}

    async def click(self, count):
        solver = ["Momentum", "L-BFGS", "Newton (IRLS)", "Gradient descent"][count % 4]
        return await self.rerun("playground-solver", lambda widget: setattr(widget, "string_value", solver))


class Analyst(Student):
    async def arrive(self):
        await super().arrive({}, "data")

    async def upload(self, content):
        """Upload a file as the browser does, and wait for its fit. Returns whether the page shows that file."""
        message = BackMsg()
        message.file_urls_request.session_id = self.session
        message.file_urls_request.file_names.append("rows.csv")
        await self.stream.send(message.SerializeToString())
        while not (urls := ForwardMsg.FromString(await self.stream.recv()).file_urls_response.file_urls):
            pass
        await asyncio.to_thread(self._put, urls[0].upload_url, content)

        def fill(widget):
            files = widget.file_uploader_state_value.uploaded_file_info
            files.add(name="rows.csv", size=len(content), file_id=urls[0].file_id, file_urls=urls[0])

        self.figure = None
        await self.rerun(max(key for key in self.widgets if key.startswith("upload-")), fill)
        return self.figure is not None and "upload" in json.loads(self.figure.json)["link"]

    def _put(self, path, content):
        with requests.Session() as browser:
            browser.trust_env = False
            token = browser.get(f"{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            reply = browser.put(self.address + path, files={"file": content}, headers={"X-Xsrftoken": token})
            reply.raise_for_status()


class OnBaseline(Student):
    async def arrive(self):
        await super().arrive({})

    def request(self, share):
        return {"w": 10 * share - 5}

    async def click(self, count):
        return await self.rerun("w", lambda widget: widget.double_array_value.data.append(count % 97 / 20))


class OnStockPage(OnBaseline):
    """The usual Streamlit page has no live channel: each frame is a rerun."""

    async def arrive(self):
        await Student.arrive(self, {"stock": "1"})

    async def drag(self, request, seconds):
        start = time.perf_counter()
        while time.perf_counter() - start < seconds:
            self.lags.append(await self.click(self.number + self.frames))
            self.frames += 1
