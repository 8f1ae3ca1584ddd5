"""An experiment to take away: as a script, a notebook, Keras code, records or weights."""
