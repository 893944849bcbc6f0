"""The `crowley` command: a student's workbook folder, making sheets, and grading them."""
