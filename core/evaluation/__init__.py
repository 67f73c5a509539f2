"""Estimate how well a learner will do on new rows, and choose its capacity by that."""
