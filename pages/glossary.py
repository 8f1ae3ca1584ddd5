import streamlit as st

from ui.widgets.glossary import TERMS, anchor

st.title("Glossary", anchor=False)
with st.container(key="glossary", gap="xsmall"):
    for term, meaning in TERMS.items():
        st.header(term, anchor=anchor(term))
        st.markdown(meaning)
