"""Learners other than the books' trees."""
