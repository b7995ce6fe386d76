#: power = {0} ** {1}

#: magnitude = abs({0})

#: gcd = gcd({0}, {1}) needs math.gcd

#: number_follows = tokens

#: word_follows = tokens

#: name_follows = tokens

#: count_follows = len(tokens) > 0 and tokens[-1].isdigit()

#: read_name = tokens.pop().decode().lower().replace("_", "-").replace("\xe8", "e")

#: frozen = tuple({0})

#: has_key = {1} in {0}

#: value_at = {0}[{1}]

#: remember = {0}[{1}] = {2}
