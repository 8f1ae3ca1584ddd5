"""How a setting is declared, read from text and checked."""
