"""The gradebook's tables. Submissions, keys, marks and decisions are only ever added to."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

#: Always one row, about the gradebook itself.
course = Table(
    "course",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    # Null until the secret is first used. It shows which secret that was, and does not reveal it.
    Column("secret_fingerprint", Text),
    # The database server that has taken this file's place.
    Column("moved_to", Text),
)

students = Table(
    "students",
    metadata,
    Column("id", Text, primary_key=True),
    # Name, e-mail, section and the ids by which other systems know the student.
    Column("details", JSON, nullable=False),
)

#: The assignments' columns in imported LMS gradebooks, which an upload must name exactly.
lms_columns = Table("lms_columns", metadata, Column("heading", Text, primary_key=True))

exams = Table(
    "exams",
    metadata,
    Column("id", Text, primary_key=True),
    Column("file", Text, nullable=False),
    Column("spec", JSON, nullable=False),
    Column("blueprint", JSON, nullable=False),
    Column("lettered", Boolean, nullable=False),
    Column("is_open", Boolean, nullable=False),
    Column("released", Boolean, nullable=False),
    Column("nbgrader_database", Text),
)

papers = Table(
    "papers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("exam", Text, ForeignKey("exams.id"), nullable=False),
    # A student's id, or a version's letter.
    Column("holder", Text, nullable=False),
    Column("content", JSON, nullable=False),
    UniqueConstraint("exam", "holder"),
)

keys = Table(
    "keys",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("paper", Text, ForeignKey("papers.id"), nullable=False, index=True),
    Column("content", JSON, nullable=False),
    # One number of each numeric key, by which answers are compared with classmates' data.
    Column("fingerprint", JSON, nullable=False),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exam", Text, ForeignKey("exams.id"), nullable=False),
    Column("student", Text, ForeignKey("students.id"), nullable=False),
    Column("paper", Text, ForeignKey("papers.id"), nullable=False),
    Column("origin", Text, nullable=False),
    Column("source", Text, nullable=False),
    # Unix times. The first is null unless a server, nbgrader or an LMS vouches for it.
    Column("handed_in", Double),
    Column("stored", Double, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("digest", Text, nullable=False),
    Column("flags", JSON, nullable=False),
    Index("ix_submissions_exam_student", "exam", "student"),
)

marks = Table(
    "marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("submission", Integer, ForeignKey("submissions.id"), nullable=False, index=True),
    Column("parts", JSON, nullable=False),
)

decisions = Table(
    "decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exam", Text, ForeignKey("exams.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("student", Text, ForeignKey("students.id")),
    Column("submission", Integer, ForeignKey("submissions.id")),
    Column("part", Text),
    Column("score", Double),
    Column("who", Text, nullable=False),
    Column("time", Double, nullable=False),
    Column("why", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("is_staff", Boolean, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("exam", Text, ForeignKey("exams.id"), primary_key=True),
    Column("student", Text, ForeignKey("students.id"), primary_key=True),
    Column("answers", JSON, nullable=False),
)

#: The tables that are empty in a new gradebook, each after those that it refers to.
RECORDS = [table for table in metadata.sorted_tables if table is not course]
