"""An instructor's course: roster, exams, submissions, gradebook and reports."""
