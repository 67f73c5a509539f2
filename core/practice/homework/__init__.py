"""Homework without a server: a worksheet, its key, and the marking of what is handed in."""
