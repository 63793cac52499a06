"""The card table that every game shares."""
