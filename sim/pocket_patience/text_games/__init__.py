"""The games as text, on the engine alone: notation, tables for a person, and the coach at play."""
