"""The melon field, whose distribution is known: its exact loss, and experiments on it."""
