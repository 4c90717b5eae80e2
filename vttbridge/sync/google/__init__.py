"""Google Sheets as a workbook: the key, the requests, the replies and what each failure means."""

from vttbridge.sync.google.account import Google
from vttbridge.sync.google.addresses import spreadsheet_id

__all__ = ["Google", "spreadsheet_id"]
