"""The pages around the lessons: a student's work, and the teacher's view of the room."""
