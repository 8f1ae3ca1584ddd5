"""One folder for each lesson: its scene, and the panels that only it has."""
