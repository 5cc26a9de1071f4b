#!/usr/bin/env python3
"""Runs the program in TERMINAL_PROGRAM on a terminal, as hosting panels do, and relays the terminal to stdin and stdout."""

import os
import pty
import sys
import termios
import threading

pid, terminal = pty.fork()
if pid == 0:
    program = os.environ["TERMINAL_PROGRAM"]
    os.execve(program, [program, *sys.argv[1:]], {**os.environ, "TERM": "xterm"})


def type_in() -> None:
    while typed := os.read(0, 65536):
        while typed:
            typed = typed[os.write(terminal, typed) :]


threading.Thread(target=type_in, daemon=True).start()
try:
    while shown := os.read(terminal, 65536):
        sys.stdout.buffer.write(shown)
        sys.stdout.buffer.flush()
except OSError:
    pass  # This is how Linux says that the program has closed the terminal.
status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
if not termios.tcgetattr(terminal)[3] & termios.ECHO:
    sys.exit("The terminal was left in raw mode")
sys.exit(status)
