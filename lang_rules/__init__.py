"""Text in, tokens out. Knows languages; knows nothing of scoring or files."""
