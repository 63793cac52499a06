"""Yukon."""
