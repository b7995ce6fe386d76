fn natural(number: i64) -> i64 {
    require(number >= 0);
    number
}

fn magnitude(a: i64) -> i64 {
    if a < 0 { checked_sub(0, a) } else { a }
}

/// Rounds down.
fn floor_div(a: i64, b: i64) -> i64 {
    require(b != 0 && (b != -1 || a != i64::MIN));
    a / b - (a % b != 0 && (a ^ b) < 0) as i64
}

/// Has the sign of b.
fn floor_mod(a: i64, b: i64) -> i64 {
    require(b != 0);
    let rest: i64 = if b == -1 { 0 } else { a % b };
    if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest }
}

fn power(base: i64, exponent: i64) -> i64 {
    if natural(exponent) == 0 {
        return 1;
    }
    let root = power(base, exponent / 2);
    checked_mul(checked_mul(root, root), if exponent % 2 == 1 { base } else { 1 })
}

fn shift_right(a: i64, bits: i64) -> i64 {
    a >> min(natural(bits), 63)
}

fn is_square(n: i64) -> bool {
    n > 0 && isqrt(n) * isqrt(n) == n
}

fn fibonacci_to(limit: i64) -> Vec<i64> {
    let mut members: Vec<i64> = Vec::new();
    let mut previous: i64 = 1;
    let mut member: i64 = 1;
    while member <= limit {
        members.push(member);
        if previous > limit - member {
            break;
        }
        member += previous;
        previous = member - previous;
    }
    members
}

fn is_fibonacci(n: i64) -> bool {
    let mut previous: i64 = 1;
    let mut member: i64 = 1;
    while member < n && previous <= n - member {
        member += previous;
        previous = member - previous;
    }
    member == n
}

fn powers_to(base: i64, limit: i64) -> Vec<i64> {
    require(base >= 1);
    let mut members: Vec<i64> = Vec::new();
    let mut member: i64 = 1;
    while member <= limit {
        members.push(member);
        if base == 1 || member > limit / base {
            break;
        }
        member *= base;
    }
    members
}

fn is_power(mut n: i64, base: i64) -> bool {
    require(base >= 1);
    while base > 1 && n > 1 && n % base == 0 {
        n /= base;
    }
    n == 1
}

/// The most significant first.
fn digits_of(mut n: i64, base: i64) -> Vec<i64> {
    require(n >= 0 && base >= 2);
    let mut digits = vec![n % base; 1];
    while n >= base {
        n /= base;
        digits.push(n % base);
    }
    digits.reverse();
    digits
}

offers!(floor_div, floor_mod, power, shift_right, is_square, fibonacci_to, is_fibonacci);
offers!(powers_to, is_power, digits_of);
