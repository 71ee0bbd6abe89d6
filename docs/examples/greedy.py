"""The calculator's rule to remember, as a program: outwit verify calculator --program '…'."""

import sys

KEYPAD = [[7, 8, 9], [4, 5, 6], [1, 2, 3]]
LINES = KEYPAD + [list(column) for column in zip(*KEYPAD)]
EXCEPTIONS = {12: 6, 15: 5, 22: 6}

for seen in sys.stdin:  # "0" at first, and then for example "12 after 3"
    total, _, last = seen.strip().partition(" after ")
    total = int(total)
    legal = {key for line in LINES if not last or int(last) in line for key in line}
    legal -= {int(last or 0)}
    safe = [key for key in legal if total + key <= 30]
    exception = EXCEPTIONS.get(total)
    print(exception if exception in legal else max(safe or legal), flush=True)
