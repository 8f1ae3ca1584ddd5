"""The memory of the server and its workers over twenty minutes of class."""

import asyncio

import psutil

from benchmarks.classroom import lesson
from scripts.harness import Server, serve

MINUTES = 20


def main() -> None:
    with serve() as server:
        asyncio.run(asyncio.wait_for(_measure(server), timeout=60 * (MINUTES + 5)))


async def _measure(server: Server) -> None:
    running, megabytes = asyncio.create_task(lesson(server, 60 * MINUTES + 5)), []
    for minute in range(5, MINUTES + 1, 5):
        await asyncio.sleep(300)
        processes = [psutil.Process(server.process.pid), *server.workers()]
        # Resident sizes count shared libraries once per process, so their sum errs high.
        megabytes.append(sum(process.memory_info().rss for process in processes) / 1e6)
        print(f"after {minute} minutes: {megabytes[-1]:.0f} MB", flush=True)
    await running
    print(f"{megabytes[-1] / megabytes[0]:.2f}× the memory after 5 minutes")
