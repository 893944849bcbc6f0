"""Grading, in the order of the work.

`submissions` sorts files by student, `notebooks` reads them, `session` runs them in a `worker`,
and `marking` awards the points. `by_hand` lays the teacher's marks over those, and `tables` and
`reports` write them out. `run` ties it together.
"""
