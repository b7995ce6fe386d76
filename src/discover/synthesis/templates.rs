//! What a person would look at in a case. Each feature is written in the rule language, with a cost
//! that says how far down their list it comes. To teach `find` a new one, add a row.

use super::Cost;

/// In these, `$a` and `$b` are lists, `$k` and `$m` are numbers, and `$c` and `$d` are constants.
/// `$u`, `$v` and `$i` become names that are free.
pub type Templates = &'static [(Cost, &'static str)];

#[rustfmt::skip]
pub const OF_A_NUMBER: Templates = &[
    (5, "sum(digits($k))"),
    (5, "omega($k)-v2($k)"),
    (6, "spf($k)"),
    (6, "primeindex(spf($k))"),
    (6, "len(divisors($k))"),
    (6, "len([$u for $u in divisors($k) if isprime($u)])"),
    (7, "primeindex(max([1]+[$u for $u in divisors($k) if isprime($u)]))"),
];

/// Also taken of the lists that a case implies, such as a column of its pairs.
pub const OF_ANY_LIST: Templates = &[
    (2, "len($a)"),
    (2, "sum($a)"),
    (2, "xor($a)"),
    (2, "min($a)"),
    (2, "max($a)"),
    (2, "$a[0]"),
    (2, "$a[-1]"),
    (2, "sum([$u%2 for $u in $a])"),
    (3, "len(set($a))"),
    (3, "count($a,0)"),
    (3, "count($a,1)"),
    (2, "any([$u%2 for $u in $a])"),
    (4, "sum($a[::2])"),
    (4, "sum($a[1::2])"),
    (4, "xor($a[::2])"),
    (4, "xor($a[1::2])"),
    (5, "sum(sorted($a)[::-2])"),
    (5, "sum(sorted($a)[-2::-2])"),
];

#[rustfmt::skip]
pub const OF_A_LIST: Templates = &[
    (3, "max([0]+$a)"),
    (4, "$a[1]"),
    (4, "sorted($a)[1]"),
    (4, "sorted($a)[-2]"),
    (4, "count($a,min($a))"),
    (4, "count($a,max($a))"),
    (4, "xor($a) in $a"),
    (4, "len([$u for $u in $a if $u%2 == 0])"),
    (5, "all([$u%2 for $u in $a])"),
    (5, "count($a,2)"),
    (5, "count($a,$a[0])"),
    (5, "$a == sorted($a)"),
    (5, "xor($a[::-2])"),
    (5, "sum(sorted($a)[::2])"),
    (5, "sum(sorted($a)[1::2])"),
    (5, "sum([$u/2 for $u in $a])"),
    (5, "xor([$u-1 for $u in $a])"),
    (6, "max($a[::2])"),
    (6, "sum($a)-len($a)*(len($a)-1)/2"),
    (6, "len([$i for $i in 0..len($a)-1 if $a[$i] == $i+1])"),
    (6, "min([$i for $i in 0..len($a)-1 if $a[$i] == min($a)])"),
    (6, "min([$i for $i in 0..len($a)-1 if $a[$i] == max($a)])"),
    (6, "min($a[1::2])"),
    (6, "sorted($a)[len($a)/2]"),
    (6, "sorted($a)[(len($a)-1)/2]"),
    (6, "max([count($a,$u) for $u in set($a)])"),
    (6, "min([$i for $i in 0..len($a)-1 if $a[$i] != 1]+[len($a)])"),
    (6, "min([$i for $i in 0..len($a)-1 if $a[$i] != 1]+[len($a)-1])"),
    (7, "min([$i for $i in 0..len($a) if $i not in $a])"),
    (7, "min([$i for $i in 1..len($a)+1 if $i not in $a])"),
    (7, "xor([$a[$i]-($a[$i-1] if $i else 0) for $i in (0..len($a)-1)[::-2]])"),
    (7, "xor([$a[$i]-($a[$i-1] if $i else 0)-1 for $i in (0..len($a)-1)[::-2]])"),
];

/// The items that each player gets by taking the largest that is left, in turn.
pub const GREEDY_SHARES: [&str; 2] = ["sorted($a)[::-2]", "sorted($a)[-2::-2]"];
/// Taken of a list, and of each such share.
pub const BY_PARITY: Templates = &[
    (5, "sum([$u for $u in $a if $u%2 == 0])"),
    (5, "sum([$u for $u in $a if $u%2 == 1])"),
];

/// Also taken of a word of digits, whose codes have the parity of the digits.
pub const OF_ALTERNATE_PLACES: Templates = &[
    (6, "any([$u%2 for $u in $a[::2]])"),
    (6, "all([$u%2 for $u in $a[::2]])"),
    (6, "any([$u%2 for $u in $a[1::2]])"),
    (6, "all([$u%2 for $u in $a[1::2]])"),
];

/// What an item may count for in a sum or a xor.
pub const OF_AN_ITEM: Templates = &[
    (6, "omega($u)"),
    (6, "v2($u)"),
    (6, "popcount($u)"),
    (6, "bitlen($u)"),
];
pub const OF_AN_ITEM_AND_A_NUMBER: Templates = &[(6, "$u%($k+1)"), (6, "$u/$k"), (6, "$u%$k")];

#[rustfmt::skip]
pub const OF_A_LIST_OR_WORD: Templates = &[
    (5, "$a == $a[::-1]"),
    (5, "sorted($a)[::2] == sorted($a)[1::2]"),
    (5, "len([$i for $i in 1..len($a)-1 if $a[$i] != $a[$i-1]])"),
    (6, "sum([count($a,$u)%2 for $u in set($a)])"),
];

pub const OF_A_LIST_AND_A_NUMBER: Templates = &[
    (4, "$k in $a"),
    (4, "count($a,$k)"),
    (5, "$a[$k-1]"),
    (6, "len([$u for $u in $a if $u > $k])"),
    (6, "len([$u for $u in $a if $u < $k])"),
    (7, "any([($u+$k)%2 == 0 for $u in $a])"),
];

pub const OF_TWO_LISTS: Templates = &[
    (3, "len([$u for $u in $a if $u in $b])"),
    (5, "$a == $b"),
    (6, "$a == $b[::-1]"),
];
#[rustfmt::skip]
pub const OF_TWO_LISTS_OF_NUMBERS: Templates = &[
    (6, "len([$i for $i in 0..len($a)-1 if $a[$i] == $b[$i]])"),
    (6, "len([$i for $i in 0..len($a)-1 if $a[$i] > $b[$i]])"),
    (6, "len([$i for $i in 0..len($a)-1 if $a[$i] < $b[$i]])"),
    (7, "xor([abs($a[$i]-$b[$i])-1 for $i in 0..len($a)-1])"),
];
/// What the two numbers at an index may count for, as an item of a list.
pub const OF_AN_INDEX: [&str; 4] = [
    "$a[$i]+$b[$i]",
    "$a[$i]-$b[$i]",
    "min($a[$i],$b[$i])",
    "max($a[$i],$b[$i])",
];

pub const OF_A_WORD: Templates = &[(2, "len($a)"), (3, "len(set($a))"), (4, "$a[0] == $a[-1]")];
pub const OF_A_WORD_AND_A_LETTER: Templates = &[
    (2, "count($a,$c)"),
    (3, "$a[0] == $c"),
    (3, "$a[-1] == $c"),
    (4, "len(runs($a,$c))"),
    (4, "max([0]+runs($a,$c))"),
    (5, "xor(runs($a,$c))"),
    (5, "count($a[::2],$c)"),
    (5, "count($a[1::2],$c)"),
    (6, "sum([$u/2 for $u in runs($a,$c)])"),
    (6, "sum([$u%2 for $u in runs($a,$c)])"),
    (6, "sorted([0,0]+runs($a,$c))[-2]"),
    (6, "sum(sorted(runs($a,$c))[::-2])"),
];
#[rustfmt::skip]
pub const OF_TWO_WORDS_AND_LETTERS: Templates = &[(5, "len([$i for $i in 0..len($a)-1 if $a[$i] == $c and $b[$i] == $d])")];
#[rustfmt::skip]
pub const OF_WORDS_AND_A_LETTER: Templates = &[
    (4, "sum([count($u,$c) for $u in $a])"),
    (5, "count([count($u,$c) for $u in $a],0)"),
    (6, "count([count([$u[$i] for $u in $a],$c) for $i in 0..len($a[0])-1],0)"),
];

/// What a pair may count for, as an item of a list.
pub const OF_A_PAIR: [&str; 6] = ["$u", "$v", "$u+$v", "$u-$v", "min($u,$v)", "max($u,$v)"];
pub const OF_PAIRS_AND_A_POINT: Templates = &[
    (5, "($k,$m) in $a"),
    (6, "any([($u+$v+$k+$m)%2 == 0 for $u,$v in $a])"),
    (7, "min([abs($u-$k)+abs($v-$m) for $u,$v in $a])"),
];

#[rustfmt::skip]
pub const OF_A_TREE: Templates = &[
    (2, "diameter($a)"),
    (4, "len(neighbours($a,1))"),
    (5, "max([dist($a,1,$v) for $v in 1..len($a)+1])"),
    (5, "count([len(neighbours($a,$v)) for $v in 1..len($a)+1],1)"),
    (6, "max([len(neighbours($a,$v)) for $v in 1..len($a)+1])"),
    (6, "sum([dist($a,1,$v) for $v in 1..len($a)+1])"),
    (6, "sum([dist($a,1,$v)%2 for $v in 1..len($a)+1])"),
];
pub const OF_A_GRAPH_AND_A_NUMBER: Templates = &[
    (3, "len(neighbours($a,$k))"),
    (4, "dist($a,1,$k)"),
    (5, "len(components($k,$a))"),
    (6, "max([dist($a,$k,$v) for $v in 1..len($a)+1])"),
];
pub const OF_A_GRAPH_AND_TWO_NUMBERS: Templates = &[(3, "dist($a,$k,$m)")];
