"""Runs pure functions in worker processes, which visitors share in short turns."""
