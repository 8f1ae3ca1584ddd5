"""Plotly figures as plain dictionaries: `go.Figure` validates for longer than a run takes."""
