"""A report as tables: the views say what stands in them, and each format how it is written."""
