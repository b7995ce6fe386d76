#: contains = {1} in {0}

#: least_of = min({0})

#: greatest_of = max({0})

#: count_in_order needs <bisect>
def count_in_order(items, item):
    return bisect.bisect_right(items, item) - bisect.bisect_left(items, item)

#: count_below = bisect.bisect_left({0}, {1}) needs <bisect>

#: resize
def resize(items, length, item):
    del items[length:]
    items += [item] * (length - len(items))

#: lengthen = {0}.extend([{2}] * ({1} - len({0})))

#: drop_last = {0}.pop()

#: clear = {0}.clear()

#: pop = {0}.pop()

#: push = {0}.append({1})

#: sort = {0}.sort()

#: reverse = {0}.reverse()

#: same = {0} == {1}

#: append = {0}.extend({1}[{2}:max({3}, 0)])

#: without
def without(items, index):
    return items[:index] + items[index + 1:]

#: set_of = sorted(set({0}))
