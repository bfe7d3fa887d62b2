"""The server: practice, graded exams and staff pages."""
