"""Align a hypothesis with its reference. Knows readings, but no language."""
