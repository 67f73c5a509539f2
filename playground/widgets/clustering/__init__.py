"""The parts of the clustering lesson."""
