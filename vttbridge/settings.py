"""What the environment says. docs/hosting.md lists each variable."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


class SettingError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    home: Path
    google_key: Path | None = None
    sheets_url: str | None = None
    database_url: str | None = None
    rate_limit: int = 1200

    @property
    def key_file(self) -> Path:
        """Where the Google key is, or where the console will save it."""
        return self.google_key or self.home / "google-key.json"

    @classmethod
    def from_environment(cls) -> "Settings":
        home, key = _variable("HOME"), _variable("GOOGLE_KEY")
        rate_limit = _variable("RATE_LIMIT") or str(cls.rate_limit)
        if not rate_limit.isdecimal():
            raise SettingError(
                f'VTTBRIDGE_RATE_LIMIT must be requests a minute, or 0 for none, not "{rate_limit}".'
            )
        return cls(
            home=Path(home).expanduser()
            if home
            else platformdirs.user_data_path("vttbridge", appauthor=False),
            google_key=Path(key).expanduser() if key else None,
            sheets_url=_variable("SHEETS_URL"),
            database_url=_variable("DATABASE_URL"),
            rate_limit=int(rate_limit),
        )


def _variable(name: str) -> str | None:
    return os.environ.get(f"VTTBRIDGE_{name}", "").strip() or None
