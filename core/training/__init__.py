"""The one training loop, and what drives and records it. Start with loop.py."""
