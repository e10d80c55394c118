"""Until its last importers have moved to `workers`."""

from workers.process import StepDone as Progress
from workers.process import Worker, WorkerLost

__all__ = ["Progress", "Worker", "WorkerLost"]
