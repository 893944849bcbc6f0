"""Tables as people save them, for `tables.read` and for the teacher's files. It loads no pandas."""
