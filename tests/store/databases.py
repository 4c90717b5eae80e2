"""Fixtures that run a test on each database. PostgreSQL is whatever VTTBRIDGE_TEST_DATABASE_URL names."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from click.testing import CliRunner
from sqlalchemy import make_url

from tests.table import Table
from vttbridge.cli import vttbridge

SERVER = os.environ.get("VTTBRIDGE_TEST_DATABASE_URL")


def administer(statement):
    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(statement)


@contextmanager
def new_database(kind):
    """Gives what VTTBRIDGE_DATABASE_URL would be."""
    if kind == "sqlite":
        yield None
        return
    if not SERVER:
        complain = pytest.fail if os.environ.get("CI") else pytest.skip
        complain(
            "Set VTTBRIDGE_TEST_DATABASE_URL to a PostgreSQL server on which tests may create databases."
        )
    name = f"vttbridge_test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    with new_database(request.param) as url:
        yield url


@pytest.fixture
def table(tmp_path, database_url):
    with Table(tmp_path / "home", database_url=database_url) as table:
        yield table


on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def environment(settings):
    """Every variable is set, so that none leaks in from the developer's shell."""
    return {
        "VTTBRIDGE_HOME": str(settings.home),
        "VTTBRIDGE_DATABASE_URL": settings.database_url or "",
        "VTTBRIDGE_GOOGLE_KEY": str(settings.google_key or ""),
        "VTTBRIDGE_SHEETS_URL": settings.sheets_url or "",
        "VTTBRIDGE_RATE_LIMIT": str(settings.rate_limit),
        "VTTBRIDGE_TRUSTED_PROXY": settings.trusted_proxy or "",
    }


def command(settings, *words, exit_code=0):
    """Runs it on a connection of its own, as from another terminal. Gives what it printed."""
    result = CliRunner().invoke(
        vttbridge, list(map(str, words)), env=environment(settings), catch_exceptions=False
    )
    assert result.exit_code == exit_code, result.output
    return result.output
