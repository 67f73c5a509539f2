"""A tree as rules, DOT, JSON or a Python script."""
