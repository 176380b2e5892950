"""Errors that a person can read."""
