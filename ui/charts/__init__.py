"""Plotly figures as plain data, for any lesson. static/panel.js draws them."""
