import os
import subprocess
import sys

PRINT_EVERY_STATEMENT = """
import random, sys
from theory import catalogue
from theory.latex import stated

ids = list(catalogue.modules())
for key in random.Random(sys.argv[1]).sample(ids, len(ids)):
    catalogue.load(key)
for key in ids:
    for statement in catalogue.load(key).statements:
        shown = stated(statement.given, statement.claim)
        boxes = [*shown.hypotheses, *shown.conclusions, *(row.box for row in shown.notation)]
        print(shown.variables, *(box.tex for box in boxes), sep="\\n")
"""


def printed(seed):
    command = [sys.executable, "-c", PRINT_EVERY_STATEMENT, seed]
    environment = {**os.environ, "PYTHONHASHSEED": seed}
    return subprocess.check_output(command, env=environment, text=True).splitlines()


def test_statements_read_the_same_whatever_the_hashes_and_the_order_of_imports():
    first = printed("1")
    assert len(first) > 100
    assert printed("2") == first
