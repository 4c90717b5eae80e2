"""The webhook and the console."""
