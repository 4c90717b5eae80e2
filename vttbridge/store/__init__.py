"""The event log and the current state, in SQLite or PostgreSQL."""
