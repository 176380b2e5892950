"""Rule files: what they may hold, how they are read, and their notation."""
