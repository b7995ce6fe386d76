#: contains = {1} in {0}

#: least_of = min({0})

#: greatest_of = max({0})

#: count_in_order needs <bisect>
def count_in_order(items, item):
    return bisect.bisect_right(items, item) - bisect.bisect_left(items, item)

#: sorted = sorted({0})

#: resize
def resize(items, length, item):
    del items[length:]
    items += [item] * (length - len(items))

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
