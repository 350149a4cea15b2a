"""Tries the Windows download under Wine, beside the Linux program.

Usage: python3 tests/windows/check.py ZIP LINUX_PROGRAM [WORD...]

With words, only the cases that have one of them in their names are run.
"""

import os
import sys
import time
import traceback
from pathlib import Path

import commands
import files
import recordings
import servers
from systems import Machine, unpacked

ISOLATED = "GENTITY_WINDOWS_CHECK_IS_ISOLATED"


def main() -> int:
    if len(sys.argv) < 3:
        print(__doc__, file=sys.stderr)
        return 2
    # A small disk can be mounted only in a namespace of our own, and Wine's server has to see it too.
    if ISOLATED not in os.environ:
        os.execvpe("unshare", ["unshare", "--map-root-user", "--mount", sys.executable, "-B", *sys.argv],
                   {**os.environ, ISOLATED: "1"})

    cases = [case for module in (commands, recordings, files, servers) for case in module.CASES
             if not sys.argv[3:] or any(word in case.__name__ for word in sys.argv[3:])]
    failed = 0
    with unpacked(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()) as download:
        for case in cases:
            began = time.monotonic()
            try:
                with Machine(download, case.__name__) as machine:
                    case(machine)
                verdict = "ok  "
            except Exception:
                traceback.print_exc(file=sys.stdout)
                verdict = "FAIL"
                failed += 1
            print(f"{verdict}  {case.__name__.replace('_', ' ')} ({time.monotonic() - began:.1f} s)", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
