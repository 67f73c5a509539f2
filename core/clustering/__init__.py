"""k-means, and how good its clusters are (Zhou 9.2 and 9.4.1)."""
