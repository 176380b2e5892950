"""Written numbers and the ways to say them. The mechanism is here; all wording is in the rule files."""
