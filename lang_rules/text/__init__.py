"""The normalizers, which turn a text into tokens and spans, and the rules for words that they apply."""
