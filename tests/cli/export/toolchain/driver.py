"""Runs each script of runs.txt on its input, as a new interpreter would with ASCII for output."""
import functools
import sys


@functools.lru_cache(None)
def compiled(script):
    with open(script, "rb") as source:
        return compile(source.read(), script, "exec")


def run(script):
    sys.excepthook = sys.__excepthook__
    try:
        exec(compiled(script), {"__name__": "__main__"})
    except SystemExit as end:
        return end.code or 0
    except Exception:
        sys.excepthook(*sys.exc_info())
        return 1
    return 0


with open("runs.txt", encoding="utf-8") as runs:
    for index, line in enumerate(runs):
        script, given = line.rstrip("\n").split("\t")
        with open(given) as sys.stdin, open(f"{index}.status", "w") as status:
            with open(f"{index}.out", "w", encoding="ascii", newline="") as sys.stdout:
                with open(f"{index}.err", "w", encoding="utf-8") as sys.stderr:
                    status.write(str(run(script)))
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
