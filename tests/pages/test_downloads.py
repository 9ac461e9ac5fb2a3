import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue

from ui import downloads


@pytest.fixture
def media(monkeypatch):
    media = SimpleNamespace(remove_orphaned_files=mock.Mock())
    monkeypatch.setattr(downloads.runtime, "get_instance", lambda: SimpleNamespace(media_file_mgr=media))
    monkeypatch.setattr(downloads, "WAIT_SECONDS", 0)
    return media


def while_protected(work):
    async def run():
        async with downloads.protected():
            return await work()

    with ThreadPoolExecutor(1) as thread:  # after a browser test, Playwright's loop is running on this one
        return thread.submit(asyncio.run, run()).result()


def test_written_downloads_are_pruned_by_the_clock_and_not_by_reruns(media):
    prune = media.remove_orphaned_files

    async def rerun_then_wait():
        await asyncio.sleep(0)
        media.remove_orphaned_files()
        after_rerun = prune.call_count
        await asyncio.sleep(0)
        return after_rerun, prune.call_count

    assert while_protected(rerun_then_wait) == (0, 1)


@pytest.mark.parametrize("kind", ["backend_operation_response", "file_urls_response"])
def test_a_rerun_does_not_drop_the_reply_that_a_button_is_waiting_for(media, kind):
    reply, queue = ForwardMsg(**{kind: {"error_msg": "any reply"}}), ForwardMsgQueue()

    async def reply_then_rerun():
        queue.enqueue(reply)
        queue.clear(retain_lifecycle_msgs=True)
        return queue.flush()

    assert while_protected(reply_then_rerun) == [reply]
