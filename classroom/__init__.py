"""Students, their answers and marks, and the file that keeps them. No PyTorch, no Streamlit."""
