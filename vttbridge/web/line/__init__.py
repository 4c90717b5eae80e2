"""The typed line: from what a DM would say to the body of an event."""
