#: power = {0} ** {1}

#: magnitude = abs({0})

#: gcd = gcd({0}, {1}) needs math.gcd

#: bitlen = {0}.bit_length()

#: popcount = bin({0}).count("1")
