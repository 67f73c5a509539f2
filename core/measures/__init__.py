"""Measures of answers and scores against true labels (Zhou 2.3)."""
