"""From files and cells to the encoded rows that a learner takes."""
