"""What one tab of one visitor has, and the links that hold it. No Streamlit."""
