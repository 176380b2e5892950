"""Checks of the rules of a language, for its tests and for loading a plugin."""
