"""The speed code behind growing and pruning."""
