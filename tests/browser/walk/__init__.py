"""A seeded random walk through the app in a real browser, checked against a plain model."""
