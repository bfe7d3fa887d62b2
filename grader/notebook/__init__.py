"""Notebooks: papers in them, answers from them, and nbgrader."""

#: The file with every student's paper, which only the release holds.
BUNDLE = "all-papers.quiz"
#: The file with the one paper that a student's folder keeps.
OWN_PAPER = "my-paper.quiz"
