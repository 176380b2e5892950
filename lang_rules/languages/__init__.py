"""A folder for each language, and in `shared` the rules that several of them include."""
