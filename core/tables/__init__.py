"""A visitor's table on its way to training: bytes → sheet → table → dataset. See `load`."""
