"""A class of 100 against one server, beside the baseline app: `python -m benchmarks.load [class overload large memory]`

All of it stays on loopback, is bounded, and stops by itself. The students share the cores with the server.
"""

import asyncio
import sys
import time
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.students import Analyst, OnBaseline, OnPlayground, OnStockPage
from tests.servers import ROOT, launch, serving

STUDENTS, DRAGGING, SECONDS, ARRIVING, MINUTES = 100, 30, 8, 10, 10
BASELINE = ROOT / "benchmarks" / "baseline"


def first_visit(address):
    """The paths that a real browser downloads on a cold visit."""
    paths = []
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.on("response", lambda reply: reply.ok and reply.url.startswith("http") and paths.append(reply.url))
        page.goto(address)
        page.wait_for_selector(".js-plotly-plot .main-svg")
        page.wait_for_timeout(1500)
    return [urlsplit(path).path for path in paths]


async def seat(kind, address, count=STUDENTS, paths=(), spread=0.0):
    """Students arrive evenly over `spread` seconds. Returns them, and each one's wait for a figure."""

    async def arrive(student):
        await asyncio.sleep(spread * student.number / count)
        start = time.perf_counter()
        await student.fetch(paths)
        await student.arrive()
        return time.perf_counter() - start

    students = [kind(address, number) for number in range(count)]
    return students, await asyncio.gather(*map(arrive, students))


async def clicks(students, seconds):
    """The times of clicks made in turn, about eight a second."""
    times, start = [], time.perf_counter()
    while time.perf_counter() - start < seconds:
        times.append(await students[len(times) % len(students)].click(len(times) // len(students)))
        await asyncio.sleep(0.1)
    return times


async def lesson(draggers, clickers, seconds=SECONDS, beside=None):
    for student in draggers:
        student.frames, student.lags = 0, []
    drags = [student.drag(student.request, seconds) for student in draggers]
    times, *_ = await asyncio.gather(clicks(clickers, seconds), *drags, *([beside] if beside else []))
    rates = np.array([student.frames for student in draggers]) / seconds
    lags = np.concatenate([student.lags for student in draggers])
    return {
        "frames a second": rates.sum(),
        "slowest / mean": rates.min() / rates.mean(),
        "frame p95 ms": 1000 * np.percentile(lags, 95),
        "click p95 ms": 1000 * np.percentile(times, 95),
        "errors": sum(student.errors for student in [*draggers, *clickers]),
    }


def report(title, figures):
    print(f"{title:34}", "  ".join(f"{name} {round(float(value), 2):g}" for name, value in figures.items()), flush=True)
    return figures


async def one_class(title, kind, address, paths=()):
    students, waits = await seat(kind, address, paths=paths, spread=ARRIVING if paths else 0)
    if paths:
        report(f"{title}: arrival", {"files each": len(paths), "median s": np.median(waits), "slowest s": max(waits)})
    idle = 1000 * np.percentile(await clicks(students[DRAGGING : DRAGGING + 25], 3), 95)
    figures = await lesson(students[:DRAGGING], students[DRAGGING + 25 :])
    await asyncio.gather(*(student.leave() for student in students))
    return report(title, figures | {"idle click p95 ms": idle, "click / idle": figures["click p95 ms"] / idle})


def whole_class():
    with serving() as (address, _):
        ours = asyncio.run(one_class("Playground", OnPlayground, address, first_visit(address)))
    with serving(cwd=BASELINE) as (address, _):
        baseline = asyncio.run(one_class("Baseline", OnBaseline, address))
        asyncio.run(one_class("Stock page", OnStockPage, address))
    report("Playground / baseline", {"frames": ours["frames a second"] / baseline["frames a second"]})


async def _overload(address):
    students, _ = await seat(OnPlayground, address, 10 * DRAGGING + 20)
    draggers, clickers = students[:-20], students[-20:]
    report("30 dragging", await lesson(draggers[:DRAGGING], clickers, 4))
    report("300 dragging, first half", await lesson(draggers, clickers, 6))
    report("300 dragging, second half", await lesson(draggers, clickers, 6))
    report("30 dragging, straight after", await lesson(draggers[:DRAGGING], clickers, 4))
    rude = draggers[-1]
    flood = rude.drag(rude.request, 4, in_flight=100, per_second=5000)
    report("30 dragging, beside a flood", await lesson(draggers[:DRAGGING], clickers, 4, flood))
    await asyncio.gather(*(student.leave() for student in students))


def overload():
    with serving() as (address, _):
        asyncio.run(_overload(address))


def spreadsheet(rows, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, 6)).round(3), columns=list("abcdef"))
    table["arm"] = rng.choice(["low", "high", "placebo"], rows)
    table["cured"] = np.where(rng.logistic(size=rows) < table.a - table.b, "yes", "no")
    return table.to_csv(index=False).encode()


async def _beside_a_large_fit(address, content):
    students, _ = await seat(OnPlayground, address, DRAGGING + 20)
    (analyst,), _ = await seat(Analyst, address, 1)

    async def fit():
        start = time.perf_counter()
        assert await analyst.upload(content)
        report("A million rows, upload to figure", {"s": time.perf_counter() - start})

    await lesson(students[:DRAGGING], students[DRAGGING:], 2)
    report("30 dragging", await lesson(students[:DRAGGING], students[DRAGGING:], 4))
    report("30 dragging, beside that fit", await lesson(students[:DRAGGING], students[DRAGGING:], 4, fit()))
    await asyncio.gather(*(student.leave() for student in [analyst, *students]))


def large_fit():
    with serving() as (address, _):
        asyncio.run(_beside_a_large_fit(address, spreadsheet(1_000_000, 0)))


async def _come_and_go(address, server):
    start, visitors = time.perf_counter(), 0
    for minute in range(1, MINUTES + 1):
        while time.perf_counter() - start < 60 * minute:
            student, analyst = OnPlayground(address, visitors), Analyst(address, visitors)
            await asyncio.gather(student.arrive(), analyst.arrive())
            await student.drag(student.request, 0.3)
            assert await analyst.upload(spreadsheet(20_000, visitors))
            await asyncio.gather(student.leave(), analyst.leave())
            visitors += 1
            await asyncio.sleep(start + 2 * visitors - time.perf_counter())
        sizes = [each.memory_info().rss / 2**20 for each in [server, *server.children()]]
        report(f"Minute {minute}", {"uploads": visitors, "server MB": sizes[0], "workers MB": sum(sizes[1:])})


def memory():
    """Every two seconds one visitor drags and another uploads 20,000 rows, and both leave."""
    with serving() as (address, server):
        asyncio.run(_come_and_go(address, psutil.Process(server.pid)))


PARTS = {"class": whole_class, "overload": overload, "large": large_fit, "memory": memory}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
