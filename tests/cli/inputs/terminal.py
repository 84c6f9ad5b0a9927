"""Runs a program on a terminal that is WIDTH cells wide, and passes on its output and its exit code."""

import os
import pty
import sys
import termios
from contextlib import suppress

if __name__ == "__main__":
    width, *program = sys.argv[1:]
    child, terminal = pty.fork()
    if child == 0:
        termios.tcsetwinsize(0, (24, int(width)))
        os.execv(program[0], program)
    # Linux reports the end of a terminal's output as an error.
    with suppress(OSError):
        while output := os.read(terminal, 65536):
            sys.stdout.buffer.write(output)
    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
