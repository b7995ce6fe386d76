#: Positions
# Numbers each position, from 0, when it is first met.
class Positions:
    def __init__(self):
        self.numbers, self.all, self.unfinished = {}, [], []

#: add_number = {0}.unfinished.append({1})

#: add_list = {0}.unfinished.extend({1})

#: count_of = len({0}.all)

#: position_at = list({0}.all[{1}])

#: number_of needs Positions
# The number of the position that has been put together.
def number_of(positions):
    position = tuple(positions.unfinished)
    positions.unfinished.clear()
    number = positions.numbers.setdefault(position, len(positions.all))
    if number == len(positions.all):
        positions.all.append(position)
    return number
