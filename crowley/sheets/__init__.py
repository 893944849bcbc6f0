"""What the command does with a loaded sheet: validate it, render it, and take its fingerprint."""
