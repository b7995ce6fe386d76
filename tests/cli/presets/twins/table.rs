//! One row for each distinct judge problem. Its samples are kept under the first of its ids.

use super::Framing::{self, Counted, Once, ToTheEnd, Until};
use super::{
    Case, Dice, Twin, boards, graphs, lists, nim, nimbers, one_pile, sides, splits, strips,
    take_away, two_piles,
};

const fn twin(
    ids: &'static str,
    framing: Framing,
    words: [&'static str; 2],
    draw: fn(&mut Dice) -> Case,
) -> Twin {
    Twin {
        ids,
        framing,
        words,
        draw,
    }
}

const A_B: [&str; 2] = ["A", "B"];
const ALICE_BOB: [&str; 2] = ["Alice", "Bob"];
const CASE_ALICE_BOB: [&str; 2] = ["Case {case}: Alice", "Case {case}: Bob"];
const DETAIL: [&str; 2] = ["{}", "{}"];
const FIRST_SECOND: [&str; 2] = ["First", "Second"];
const FIRST_SECOND_LOWER: [&str; 2] = ["first", "second"];
const KOOSAGA: [&str; 2] = ["koosaga", "cubelover"];
const OCTOBER_ROY: [&str; 2] = ["October wins!", "Roy wins!"];
const SK_CY: [&str; 2] = ["SK", "CY"];
const STAN_OLLIE: [&str; 2] = ["Stan wins", "Ollie wins"];
const YES_NO: [&str; 2] = ["Yes", "No"];
const YES_NO_UPPER: [&str; 2] = ["YES", "NO"];

#[rustfmt::skip]
pub static TWINS: &[Twin] = &[
    twin("luogu-p2197", Counted, YES_NO, nim::with_empty_piles),
    twin("hdu-1849", Until("0"), ["Rabbit Win!", "Grass Win!"], nim::with_empty_piles),
    twin("poj-2234", ToTheEnd, YES_NO, nim::on_one_line),
    twin("acwing-891", Once, YES_NO, nim::plain),
    twin("51nod-1069", Once, A_B, nim::one_pile_a_line),
    twin("boj-11868 boj-11869", Once, KOOSAGA, nim::plain),
    twin("cses-1730", Counted, FIRST_SECOND_LOWER, nim::plain),
    twin("uva-10165", Until("0"), YES_NO, nim::plain),
    twin("hdu-1907 poj-3480 luogu-p4279 spoj-mmmgame", Counted, ["John", "Brother"], nim::last_take_loses),
    twin("boj-11694", Once, KOOSAGA, nim::last_take_loses),
    twin("hackerrank-misere-nim", Counted, FIRST_SECOND, nim::last_take_loses),
    twin("lightoj-1253", Counted, CASE_ALICE_BOB, nim::last_take_loses),
    twin("hdu-1850 poj-2975", Until("0"), ["{}", "0"], nim::count_of_moves),
    twin("boj-16895", Once, ["{}", "0"], nim::count_of_moves),
    twin("luogu-p1247", Once, ["{}", "lose"], nim::first_move),
    twin("hdu-2176", Until("0"), ["Yes\n{}", "No"], nim::all_moves),
    twin("codingame-misere-nim", Once, DETAIL, nim::all_misere_moves),
    twin("boj-16899", Once, KOOSAGA, nim::runs),
    twin("codeforces-15c", Once, ["tolik", "bolik"], nim::runs),
    twin("hackerrank-poker-nim", Counted, FIRST_SECOND, nim::poker),
    twin("lightoj-1247", Counted, CASE_ALICE_BOB, nim::matrix),
    twin("cses-2208", Counted, FIRST_SECOND_LOWER, nim::one_from_each),

    twin("luogu-p4018", Counted, OCTOBER_ROY, one_pile::prime_powers),
    twin("luogu-p4860", Counted, OCTOBER_ROY, one_pile::one_or_primes),
    twin("hdu-1847", ToTheEnd, ["Kiki", "Cici"], |dice| one_pile::from_set(dice, &[1, 2, 4, 8, 16, 32])),
    twin("51nod-1067", Counted, A_B, |dice| one_pile::from_set(dice, &[1, 3, 4])),
    twin("boj-9655", Once, SK_CY, |dice| one_pile::from_set(dice, &[1, 3])),
    twin("boj-9659", Once, SK_CY, |dice| one_pile::from_set(dice, &[1, 3])),
    twin("boj-9657 boj-9660", Once, SK_CY, |dice| one_pile::from_set(dice, &[1, 3, 4])),
    twin("boj-9656", Once, SK_CY, |dice| one_pile::last_take_loses(dice, &[1, 3])),
    twin("boj-9658", Once, SK_CY, |dice| one_pile::last_take_loses(dice, &[1, 3, 4])),
    twin("hackerrank-game-of-stones", Counted, FIRST_SECOND, |dice| one_pile::from_set(dice, &[2, 3, 5])),
    twin("codeforces-1537d", Counted, ALICE_BOB, one_pile::proper_divisors),
    twin("codeforces-1194d", Counted, ALICE_BOB, one_pile::one_two_or_k),
    twin("hdu-1846", Counted, FIRST_SECOND_LOWER, one_pile::bash),
    twin("51nod-1066", Counted, A_B, one_pile::bash),
    twin("nowcoder-bishi35", Counted, YES_NO_UPPER, one_pile::bash),
    twin("nowcoder-bishi36", Counted, YES_NO_UPPER, one_pile::range),
    twin("hdu-2897", ToTheEnd, ["WIN", "LOST"], one_pile::range_with_forced_end),
    twin("hdu-2149", ToTheEnd, ["{}", "none"], one_pile::reaching_wins),
    twin("hdu-2188", Counted, ["Grass", "Rabbit"], one_pile::reaching_wins),
    twin("hdu-4764", Until("0 0"), ["Tang", "Jiang"], one_pile::reaching_loses),
    twin("hdu-1517 poj-2505 uva-847", ToTheEnd, ["Stan wins.", "Ollie wins."], one_pile::multiplication),
    twin("hdu-2516", Until("0"), ["First win", "Second win"], one_pile::fibonacci),
    twin("51nod-1070", Counted, A_B, one_pile::fibonacci),
    twin("luogu-p6487", Once, DETAIL, one_pile::fibonacci_taking_all),
    twin("hdu-2486 poj-3922", Counted, ["Case {case}: {}", "Case {case}: lose"], one_pile::dynamic),
    twin("cses-1729", Once, DETAIL, one_pile::every_size),
    twin("uva-10404 kattis-bachetsgame", ToTheEnd, STAN_OLLIE, one_pile::pile_then_set),
    twin("atcoder-dp-k", Once, FIRST_SECOND, one_pile::set_size_then_pile),
    twin("spoj-mcoins", Once, DETAIL, one_pile::one_k_or_l),

    twin("cses-1098", Counted, FIRST_SECOND_LOWER, |dice| take_away::taking(dice, |_, amount| amount <= 3)),
    twin("uva-1482", Counted, YES_NO_UPPER, |dice| take_away::taking(dice, |pile, amount| 2 * amount <= pile)),
    twin("boj-16877", Once, KOOSAGA, |dice| take_away::taking(dice, take_away::is_fibonacci)),
    twin("codeforces-2004e", Counted, ALICE_BOB, |dice| take_away::taking(dice, take_away::is_coprime)),
    twin("hdu-1848", Until("0 0 0"), ["Fibo", "Nacci"], take_away::three_fibonacci_piles),
    twin("atcoder-abc297-g", Once, FIRST_SECOND, take_away::range),
    twin("acwing-893", Once, YES_NO, take_away::from_set),
    twin("hdu-1536 hdu-1944 poj-2960", Until("0"), DETAIL, take_away::positions_of_one_set),
    twin("hackerrank-tower-breakers", Counted, ["1", "2"], take_away::towers),
    twin("codeforces-768e", Once, ["NO", "YES"], take_away::each_amount_once),
    twin("atcoder-arc091-f", Once, ["Takahashi", "Aoki"], take_away::own_fractions),
    twin("hdu-1729", Until("0"), ["Case {case}:\nYes", "Case {case}:\nNo"], take_away::boxes),
    twin("atcoder-typical90-031", Once, FIRST_SECOND, take_away::white_and_blue),

    twin("luogu-p2252", Once, ["1", "0"], two_piles::wythoff),
    twin("hdu-1527 poj-1067", ToTheEnd, ["1", "0"], two_piles::wythoff_with_empty_piles),
    twin("51nod-1072 51nod-1185", Counted, A_B, two_piles::wythoff),
    twin("codeforces-282d", Once, ["BitLGM", "BitAryo"], two_piles::wythoff_up_to_three),
    twin("luogu-p1290", Counted, STAN_OLLIE, two_piles::euclid),
    twin("hdu-1525 poj-2348 uva-10368", Until("0 0"), STAN_OLLIE, two_piles::euclid),
    twin("luogu-p2148", Counted, YES_NO_UPPER, two_piles::discard_and_split),

    twin("hdu-3032", Counted, ALICE_BOB, splits::lasker),
    twin("hdu-2509", ToTheEnd, YES_NO, splits::apples),
    twin("cses-2207", Counted, FIRST_SECOND_LOWER, splits::unequal_one_heap),
    twin("lightoj-1199", Counted, CASE_ALICE_BOB, splits::unequal),
    twin("codeforces-603c", Once, ["Kevin", "Nicky"], splits::copies_of_half),
    twin("codeforces-87c", Once, ["{}", "-1"], splits::consecutive_sizes),
    twin("luogu-p3185", Counted, ["{}", "-1 -1 -1\n0"], splits::beans),

    twin("poj-1704 luogu-p10507", Counted, ["Georgia will win", "Bob will win"], strips::sliding_coins),
    twin("luogu-p3480", Counted, ["TAK", "NIE"], strips::non_decreasing_piles),
    twin("cses-1099", Counted, FIRST_SECOND_LOWER, strips::staircase_with_dead_step),
    twin("acwing-892", Once, YES_NO, strips::staircase_over_a_floor),
    twin("hackerrank-nimble", Counted, FIRST_SECOND, strips::nimble),
    twin("luogu-p2575", Counted, YES_NO_UPPER, strips::hopping_pieces),
    twin("lightoj-1192", Counted, CASE_ALICE_BOB, strips::facing_pairs),

    twin("poj-2311 luogu-p10501", ToTheEnd, ["WIN", "LOSE"], boards::sheet),
    twin("uva-11311", Counted, ["Gretel", "Hansel"], boards::cake),
    twin("boj-13034", Once, ["1", "2"], boards::chords),
    twin("atcoder-abc206-f", Counted, ALICE_BOB, boards::intervals),
    twin("hackerrank-bowling-pins", Counted, ["WIN", "LOSE"], boards::bowling),

    twin("hdu-1524 poj-2425", ToTheEnd, DETAIL, graphs::adjacency_rows_and_queries),
    twin("uva-11927", Until("0 0"), FIRST_SECOND, graphs::edges_and_token_counts),
    twin("hdu-3094", Counted, ALICE_BOB, graphs::tree),
    twin("atcoder-agc017-d", Once, ALICE_BOB, graphs::tree),

    twin("atcoder-agc033-c", Once, FIRST_SECOND, lists::coins_on_a_tree),
    twin("atcoder-arc072-b", Once, ["Alice", "Brown"], lists::take_two_pass_one),
    twin("atcoder-arc131-c", Once, ["Win", "Lose"], lists::leave_a_xor_of_zero),
    twin("atcoder-caddi2018-b", Once, FIRST_SECOND_LOWER, lists::one_of_each_colour),
    twin("codeforces-1373b", Counted, ["DA", "NET"], lists::unequal_neighbours),
    twin("codeforces-150a", Once, ["1\n{}", "2"], lists::no_divisor_wins),
    twin("codeforces-167c", Counted, FIRST_SECOND, lists::power_or_remainder),
    twin("codeforces-1719a", Counted, ["Burenka", "Tonya"], lists::odd_steps),
    twin("codeforces-1747c", Counted, ALICE_BOB, lists::swap_with_the_first),
    twin("codeforces-1919a", Counted, ALICE_BOB, lists::wallets),
    twin("codeforces-335c", Once, ["WIN", "LOSE"], lists::river),
    twin("codeforces-78c", Once, ["Timur", "Marsel"], lists::logs),
    twin("codeforces-850c", Once, ["Mojtaba", "Arpa"], lists::prime_power_divisions),

    twin("atcoder-abc195-e", Once, ["Takahashi", "Aoki"], sides::multiple_of_seven),
    twin("atcoder-dp-l", Once, DETAIL, sides::either_end),
    twin("codeforces-1404b", Counted, ALICE_BOB, sides::chase_on_a_tree),
    twin("codeforces-1684a", Counted, DETAIL, sides::swap_and_drop),
    twin("codeforces-1738c", Counted, ALICE_BOB, sides::even_sum),
    twin("codeforces-1848a", Counted, YES_NO_UPPER, sides::run_on_a_grid),
    twin("codeforces-377c", Once, DETAIL, sides::picks_and_bans),
    twin("codeforces-755b", Once, YES_NO_UPPER, sides::words_not_said),
    twin("codeforces-959a", Once, ["Mahmoud", "Ehab"], sides::even_against_odd),

    twin("librarychecker-nim-product-64", Counted, DETAIL, nimbers::product),
];
