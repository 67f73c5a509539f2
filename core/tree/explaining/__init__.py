"""Why a tree is as it is. Every score here comes from the grower's own search."""
