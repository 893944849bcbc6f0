"""A student's own copy of the course, which an upgrade never takes an edit from."""
