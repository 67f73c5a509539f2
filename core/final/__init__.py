"""One model from tuning to hand-over: chosen, scored, saved and reported as the same object."""
