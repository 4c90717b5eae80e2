"""What a character spreadsheet looks like."""
