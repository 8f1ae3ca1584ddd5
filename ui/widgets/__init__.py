"""The Streamlit parts that every lesson page is made of."""
