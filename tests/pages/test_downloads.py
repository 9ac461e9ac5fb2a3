import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

from ui import uploads


def test_written_downloads_are_pruned_by_the_clock_and_not_by_reruns(monkeypatch):
    media = SimpleNamespace(remove_orphaned_files=(prune := mock.Mock()))
    monkeypatch.setattr(uploads.runtime, "get_instance", lambda: SimpleNamespace(media_file_mgr=media))
    monkeypatch.setattr(uploads, "DOWNLOAD_SECONDS", 0)

    async def rerun_then_wait():
        chore = asyncio.create_task(uploads._prune_downloads())
        await asyncio.sleep(0)
        media.remove_orphaned_files()
        after_rerun = prune.call_count
        await asyncio.sleep(0)
        chore.cancel()
        return after_rerun, prune.call_count

    with ThreadPoolExecutor(1) as thread:  # after a browser test, Playwright's loop is running on this one
        assert thread.submit(asyncio.run, rerun_then_wait()).result() == (0, 1)
