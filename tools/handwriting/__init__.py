"""Strokes to learn from and to measure with, and the learning of templates."""
