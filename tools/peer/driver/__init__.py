"""Prepares jobs for the module inside the stock server, runs them, and reports the results."""
