"""Concepts, patterns and a second learner that show a tree's inductive bias."""
