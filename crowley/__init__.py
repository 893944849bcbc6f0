"""The `crowley` command: a student's workbook, a teacher's course and sheets, and grading."""
