"""Driving a virtual board as a person would: pen and keys, scripts, `look`, pictures and sound."""
