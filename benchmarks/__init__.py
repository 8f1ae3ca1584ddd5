"""The measurements behind docs/performance.md. Each compares two things within one run."""
