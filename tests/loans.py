"""A made-up loan table in which one loan in twenty is bad, and no group is mostly bad."""

import numpy as np
import pandas as pd

import core


def loans(count=3000, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "income": random.lognormal(10.5, 0.5, count).round(),
            "debt ratio": random.uniform(0, 1, count).round(2),
            "late payments": random.poisson(0.5, count),
            "purpose": random.choice(["car", "home", "business", "travel"], count),
        }
    )
    risky = (frame["debt ratio"] > 0.75) & (frame["late payments"] > 0)
    chance = 0.012 + 0.27 * risky + 0.05 * (frame["purpose"] == "business")
    frame["status"] = np.where(random.random(count) < chance, "bad", "good")
    return frame.assign(income=frame["income"].mask(random.random(count) < 0.05))


def loan_data(count=3000, seed=0):
    return core.Dataset.from_frame(loans(count, seed), "status", positive="bad")
