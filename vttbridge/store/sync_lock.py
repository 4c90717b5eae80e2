"""Lets just one process sync. The system frees it when that process dies, so another can take over."""

from filelock import FileLock, Timeout
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from vttbridge.store.store import Store


class _FileLock:
    def __init__(self, store: Store) -> None:
        self._lock = FileLock(store.home / "sync.lock", thread_local=False)

    def held(self) -> bool:
        """Take the lock if it is free, and say whether we have it."""
        try:
            return self._lock.is_locked or bool(self._lock.acquire(blocking=False))
        except Timeout:
            return False

    def release(self) -> None:
        self._lock.release(force=True)


class _AdvisoryLock:
    def __init__(self, store: Store) -> None:
        self._engine = store.engine
        self._session: Connection | None = None
        self._held = False

    def held(self) -> bool:
        try:
            self._session = self._session or self._engine.connect().execution_options(
                isolation_level="AUTOCOMMIT"
            )
            # The lock lasts as long as the session, so once we have it we only check on that.
            question = "SELECT true" if self._held else "SELECT pg_try_advisory_lock(20270002)"
            self._held = bool(self._session.scalar(text(question)))
        except DBAPIError:
            self.release()
        return self._held

    def release(self) -> None:
        if self._session:
            self._session.invalidate()
            self._session.close()
        self._session, self._held = None, False


def sync_lock(store: Store) -> _FileLock | _AdvisoryLock:
    return _FileLock(store) if store.engine.dialect.name == "sqlite" else _AdvisoryLock(store)
