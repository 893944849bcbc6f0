"""Grading, in the order of the work.

`submissions` sorts files by student, `notebooks` reads them, `session` runs them in a `worker`,
`marking` awards the points, and `tables` and `reports` write them out. `run` ties it together.
"""
