"""`python -m crowley` is the `crowley` command, for where that is not on the PATH."""

from .command import main

if __name__ == "__main__":
    main(prog_name="crowley")
