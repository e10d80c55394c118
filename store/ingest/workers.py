"""Until its last importers have moved to `workers`."""

from workers.pool import in_workers
from workers.process import WorkerLost as WorkerDied

__all__ = ["WorkerDied", "in_workers"]
