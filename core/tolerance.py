"""How close two floats must be to count as equal."""

TOLERANCE = 1e-9
# Stands in for zero in a divisor or a logarithm.
TINY = 1e-12
