#: Seen = set()

#: mark = {0}.add({1})

#: mex
# The least value that has not been seen. It empties the set.
def mex(seen):
    least = 0
    while least in seen:
        least += 1
    seen.clear()
    return least

#: Search
# A memoised search on a stack of its own. A position that meets unknown ones waits below them,
# with None for its value, and is tried again.
class Search:
    def __init__(self):
        self.memo, self.stack, self.height = {}, [], 0

#: lay_out = pass

#: look_up needs Search
# The value of a position. If that is unknown, the position goes on the stack and this gives 0.
def look_up(search, position):
    value = search.memo.get(position, -1)
    assert value is not None, "a position can reach itself"
    if value >= 0:
        return value
    search.stack.append(position)
    return 0

#: next_position needs Search
# Brings the next position to try to the top of the stack, if there is one.
def next_position(search):
    while search.stack and search.memo.get(search.stack[-1]) is not None:
        search.stack.pop()
    search.height = len(search.stack)
    if search.stack:
        search.memo[search.stack[-1]] = None
    return search.height > 0

#: coordinate = {0}.stack[{0}.height - 1][{1}]

#: must_wait = len({0}.stack) > {0}.height

#: settle needs Search
# Records the value of the position being tried, unless it met unknown ones.
def settle(search, value):
    if len(search.stack) == search.height:
        search.memo[search.stack[-1]] = value
