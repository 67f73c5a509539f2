"""Grow, cut, prune and apply decision trees."""
