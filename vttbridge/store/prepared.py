"""The few statements that every event, or every tick of the sync, runs."""

from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.dialects import sqlite

Row = dict[str, Any]


class Prepared:
    """Compiled once and handed straight to the driver: Core's own execution costs more than the query."""

    def __init__(self, statement: ClauseElement, for_postgresql: ClauseElement | None = None) -> None:
        self._statements = {
            "sqlite": statement,
            "postgresql": statement if for_postgresql is None else for_postgresql,
        }
        self._sql: dict[str, str] = {}

    def all(self, connection: Connection, parameters: Row) -> Any:
        cursor: Any = connection.connection.cursor()
        return cursor.execute(self._compiled(connection), parameters).fetchall()

    def first(self, connection: Connection, parameters: Row) -> Any:
        """The first row, or None."""
        return next(iter(self.all(connection, parameters)), None)

    def run(self, connection: Connection, rows: list[Row]) -> None:
        connection.connection.cursor().executemany(self._compiled(connection), rows)

    def _compiled(self, connection: Connection) -> str:
        name = connection.dialect.name
        if name not in self._sql:
            dialect = sqlite.dialect(paramstyle="named") if name == "sqlite" else connection.dialect
            self._sql[name] = str(self._statements[name].compile(dialect=dialect))
        return self._sql[name]
