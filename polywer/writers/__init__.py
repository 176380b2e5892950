"""Files of utterances: new tables, and copies of an input with some rows left out or with other text."""
