"""Conjunctions of attribute values, and those that fit the data (Zhou 1.3 and 1.4)."""
