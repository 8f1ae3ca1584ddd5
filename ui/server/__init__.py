"""What the web server does beside Streamlit: who gets in, who they are, what they fetch."""
