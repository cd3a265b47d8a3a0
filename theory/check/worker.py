"""The search's process: one request on standard input, and a line of JSON after each stage."""

import json
import os
import resource
import signal
import sys
from contextlib import suppress
from dataclasses import asdict

from theory.check.parser import parse
from theory.errors import InputError

MAX_MEMORY = 3 << 30
QUESTION_SHARE = 0.15  # of the time, for one question to Z3, which no signal can interrupt


def main() -> None:
    statement, assumptions, timeout = json.load(sys.stdin)
    signal.alarm(int(timeout) + 2)  # ends this process even if its parent has been killed
    with suppress(ValueError, OSError):  # a lower limit may be in force already
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    sys.setrecursionlimit(6000)
    sys.set_int_max_str_digits(0)
    from theory.check.decision import answers
    from theory.check.translation import translate
    from theory.core import arithmetic

    arithmetic.BACKSTOP_MS = round(1000 * max(1, QUESTION_SHARE * timeout))
    try:
        for answer in answers(translate(parse(statement, assumptions)), timeout):
            print(json.dumps(asdict(answer)), flush=True)
    except InputError as error:
        print(json.dumps({"error": str(error)}), flush=True)
    os._exit(0)  # freeing the caches would take longer than many proofs


if __name__ == "__main__":
    main()
