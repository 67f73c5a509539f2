"""Concepts and patterns that show a tree's inductive bias."""
