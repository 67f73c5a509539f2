"""What a competent person writes in an hour, to time our first screen against.

It reads the CSV file named in the address, which has the columns y and role.
"""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn import metrics
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier, export_graphviz

DEPTHS = list(range(1, 21))


@st.cache_data
def load(path: str) -> pd.DataFrame:
    return pd.read_csv(path)


@st.cache_data
def fit(x: pd.DataFrame, y: pd.Series, depth: int) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(x, y)


@st.cache_data
def losses(x: pd.DataFrame, y: pd.Series, train: np.ndarray, depths: list[int]) -> np.ndarray:
    split = [(np.flatnonzero(train), np.flatnonzero(~train))]
    tree = DecisionTreeClassifier(random_state=0)
    scores = validation_curve(tree, x, y, param_name="max_depth", param_range=depths, cv=split)
    return 1 - np.hstack(scores)


st.set_page_config(layout="wide")
st.title("Baseline")
left, right = st.columns(2)
frame = right.data_editor(load(st.query_params["table"]), num_rows="dynamic", row_height=22)
x, y = pd.get_dummies(frame.drop(columns=["y", "role"])), frame["y"] == "yes"
train = (frame["role"] == "train").to_numpy()
depths = DEPTHS[:4] if len(frame) < 100 else DEPTHS

depth = left.slider("Depth", 1, depths[-1], 3)
tree = fit(x[train], y[train], depth)
left.graphviz_chart(export_graphviz(tree, feature_names=x.columns, filled=True, max_depth=4))
curve = losses(x, y, train, depths)
chart = go.Figure([go.Scatter(x=depths, y=curve[:, i].tolist()) for i in (0, 1)])
right.plotly_chart(chart.add_vline(depth).update_layout(height=270), key="depth")

truth, predicted = y[~train], tree.predict(x[~train])
precision, recall, _ = metrics.precision_recall_curve(truth, tree.predict_proba(x[~train])[:, 1])
first, second, third = st.columns(3)
first.table(metrics.confusion_matrix(truth, predicted))
second.plotly_chart(go.Figure(go.Scatter(x=recall, y=precision)), key="pr")
beta, betas = third.slider("β", 0.1, 5.0, 1.0), np.geomspace(0.1, 10, 61)
p = metrics.precision_score(truth, predicted, zero_division=0)
r = metrics.recall_score(truth, predicted)
f_beta = (1 + betas**2) * p * r / np.maximum(betas**2 * p + r, 1e-12)
third.plotly_chart(go.Figure(go.Scatter(x=betas, y=f_beta)).add_vline(beta), key="beta")
