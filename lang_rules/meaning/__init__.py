"""What words stand for: the values of numbers, and negation. Scoring never rewrites a text by these."""
