"""What is said about a run: its verdict, a remedy, a race's winner, a task's result."""
