import streamlit as st

from playground.app import main
from playground.browser.server import additions

app = st.App(main, **additions())
