"""What the environment says. docs/hosting.md lists each variable."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

import platformdirs


class SettingError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    home: Path
    google_key: Path | None = None
    sheets_url: str | None = None
    database_url: str | None = field(default=None, repr=False)
    rate_limit: int = 1200
    trusted_proxy: str | None = None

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
            trusted_proxy=_trusted_proxy(),
        )


def _trusted_proxy() -> str | None:
    proxy = _variable("TRUSTED_PROXY")
    try:
        return proxy if proxy in (None, "*") else str(ip_address(proxy or ""))
    except ValueError:
        raise SettingError(
            f'VTTBRIDGE_TRUSTED_PROXY must be one IP address, such as 127.0.0.1, or *, not "{proxy}".'
        ) from None


def _variable(name: str) -> str | None:
    return os.environ.get(f"VTTBRIDGE_{name}", "").strip() or None
