from tests.store.databases import database_url, table

__all__ = ["database_url", "table"]
