"""What every worker process does first."""

import gc
import multiprocessing
import os
import signal
import threading


def follow_parent() -> None:
    """Without this, the workers of a killed crawl would wait for work forever."""

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(100_000, 50, 100)  # parsing makes millions of short-lived objects, and almost no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_and_exit, daemon=True).start()
