"""The first screen of a lesson as data: results, buttons and charts. No Streamlit."""
