"""`python -m coclust` is the `coclust` command."""

from coclust.cli import main

if __name__ == "__main__":
    main()
