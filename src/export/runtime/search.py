#: Seen = set()

#: mark = {0}.add({1})

#: mex
# The least value that has not been seen.
def mex(seen):
    least = 0
    while least in seen:
        least += 1
    return least
