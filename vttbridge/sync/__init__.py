"""Keeps each linked workbook and the campaign in step."""
