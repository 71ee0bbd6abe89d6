"""Prints how many exact covers `xcover` finds, and then its CPU seconds once it is compiled.

Each line of the input is an option's items.
"""

import sys
import time

from xcover import covers

options = [line.split() for line in sys.stdin]
list(covers([["warm", "up"]]))
began = time.process_time()
print(sum(1 for _ in covers(options)))
print(time.process_time() - began)
