"""Rolls in, wounds out: a webhook between a tabletop and a group's Google Sheets."""
