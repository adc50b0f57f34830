"""The `sandtable` command."""

import signal
import sys

from . import _core


def main() -> None:
    # Python's own handler would not run until the command had returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.main(["sandtable", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
