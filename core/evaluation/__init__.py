"""Estimate how well a tree will do on new rows, and choose its settings by that."""
