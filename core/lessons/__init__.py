"""One folder for each lesson. Shared code reaches them only through catalog.py."""
