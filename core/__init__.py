"""Everything that trains: plain PyTorch, with no knowledge of pages or charts."""
