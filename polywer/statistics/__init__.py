"""How far a figure can be trusted: intervals and paired tests, from the counts of single utterances."""
