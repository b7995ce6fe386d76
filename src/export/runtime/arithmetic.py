#: min = min({0}, {1})

#: max = max({0}, {1})

#: require = assert {0}

#: wrapping_mul = {0} * {1} % 2**64

#: fits
# The problem's numbers have 64 bits, and one that needs more is an error.
def fits(number):
    assert -2**63 <= number < 2**63
    return number

#: checked_add = fits({0} + {1}) needs fits

#: checked_sub = fits({0} - {1}) needs fits

#: checked_mul = fits({0} * {1}) needs fits

#: shift_left = fits({0} << min({1}, 64)) needs fits

#: floor_div = {0} // {1}

#: floor_mod = {0} % {1}

#: shift_right = {0} >> {1}

#: gcd = fits(gcd({0}, {1})) needs fits math.gcd

#: isqrt = isqrt({0}) needs math.isqrt

#: bitlen = {0}.bit_length()

#: popcount = bin({0}).count("1")

#: v2
# The trailing zero bits of n, or 0 for 0.
def v2(n):
    return max((n & -n).bit_length() - 1, 0)

#: over_phi needs math.isqrt
def over_phi(n):
    return (isqrt(5 * n * n) - n) // 2
