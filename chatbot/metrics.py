"""Prometheus metrics. Like loggers, they are global to the process."""

from prometheus_client import Counter, Histogram

EVENTS = Counter("sheshbesh_events", "Commands and presses", ["platform", "outcome"])
EVENT_SECONDS = Histogram("sheshbesh_event_seconds", "Time to handle a command or a press")
WRITES = Counter("sheshbesh_writes", "Sends, edits and deletions", ["platform", "outcome"])
DATABASE_FAILURES = Counter("sheshbesh_database_failures", "Transactions that found no database")
ENGINE_JOBS = Counter("sheshbesh_engine_jobs", "Jobs given to engine workers", ["outcome"])
LOCK_WAITS = Histogram("sheshbesh_lock_wait_seconds", "Waits for PostgreSQL's write lock", ["mode"])
OVERLOADS = Counter("sheshbesh_overloads", "Times that moves began to queue")
FAILED_WAKEUPS = Counter("sheshbesh_failed_wakeups", "Scheduled work that failed", ["kind"])
