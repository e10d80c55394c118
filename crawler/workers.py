"""Worker processes for parsing, which end when their parent does."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

WORKERS = min(os.cpu_count() or 1, 4)  # beyond this the single writer is the limit


def worker_pool() -> ProcessPoolExecutor:
    # Not fork: a child would inherit the store's lock and connection.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), initializer=follow_parent)


def follow_parent() -> None:
    """Without this, the workers of a killed crawl would wait for work forever."""

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
