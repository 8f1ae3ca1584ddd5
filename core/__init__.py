"""Everything that computes, with no knowledge of pages, charts or processes."""
