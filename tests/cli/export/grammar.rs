//! Random text from a grammar. A form is a line; `<NAME>` in it stands for a form of that name.

use crate::random::Random;

pub struct Grammar<'g>(pub Vec<(&'g str, &'g str)>);

impl Grammar<'_> {
    /// At `depth` 0, a name in capitals gives way to the same in small letters, if there is one.
    pub fn text(&self, name: &str, depth: u32, random: &mut Random) -> String {
        let forms = |name: &str| self.0.iter().rev().find(|it| it.0 == name).map(|it| it.1);
        let leaves = forms(&name.to_lowercase()).filter(|_| depth == 0);
        let forms = leaves
            .or(forms(name))
            .unwrap_or_else(|| panic!("no forms for {name}"));
        let forms = Vec::from_iter(forms.split(" | ").map(str::trim));
        let form = *random.pick(&forms);
        self.filled(form, depth, random)
    }

    pub fn filled(&self, form: &str, depth: u32, random: &mut Random) -> String {
        let hole = |(name, _): &(&str, &str)| Some((form.find(&format!("<{name}>"))?, name.len()));
        let Some((at, length)) = self.0.iter().filter_map(hole).min() else {
            return form.into();
        };
        let inner = random.between(0, depth.saturating_sub(1).into()) as u32;
        let filling = self.text(&form[at + 1..][..length], inner, random);
        format!(
            "{}{filling}{}",
            &form[..at],
            self.filled(&form[at + length + 2..], depth, random)
        )
    }
}

/// Every operator and function, over the leaves `n` (numbers) and `l` (lists), which are to be added.
pub const EXPRESSIONS: [(&str, &str); 5] = [
    (
        "N",
        "(<N> + <N>) | (<N> - <N>) | (<N> - <N>) | (<N> * <N>) | (<N> / <N>) | (<N> % <N>) | (<N> / 3) | \
         (<N> ** (<N> % 4)) | (<N> << <N> % 9) | (<N> >> <N> % 70) | (<N> & <N>) | (<N> ^ <N>) | (-<N>) | (~<N>) | \
         (<N> and <N>) | (<N> or <N>) | (<N> if <C> else <N>) | (<C>) | (<C>) | abs(<N>) | min(<N>, <N>) | \
         max(<N>, <N>) | gcd(<N>, <N>) | isqrt(<N>) | bitlen(<N>) | popcount(<N>) | v2(<N>) | omega(<N> % 5000) | \
         spf(<N> % 5000) | primeindex(<N> % 99) | sum(<L>) | xor(<L>) | len(<L>) | max(<L> + [<N>]) | \
         min([<N>] + <L>) | min(<L>) | max(<L>) | count(<L>, <N>) | (<L> + [0])[<N> % 2 - 1] | <L>[<N>] | <L>[-1] | \
         (<N>, <N>)[1] | len(subsets(<L>[:4])) | sum([len(s) * xor(s) for s in subsets(<L>[:3])]) | \
         dist(<E>, <N> % 6, <N> % 6) | diameter(<E>)",
    ),
    (
        "C",
        "<N> < <N> | <N> <= <N> | <N> == <N> | <N> != <N> | <N> > <N> >= <N> | not <N> | <N> % 2 == 0 | \
         (<C> and <C>) | (<C> or <C>) | isprime(<N> % 5000) | <N> in squares | <N> in fibonacci | \
         <N> in powers(2) | <N> in <L> | <N> not in [<N>, <N>] | <L> == <L> | <L> != [<N>] | any(<L>) | all(<L>) | \
         any([i > <N> for i in <L>]) | all([i % <N> for i in <L>]) | distinct(<L>) | increasing(<L>) | \
         (<N> % 6, <N> % 6) in <E> | <L> in [<L>, [1], <L>] | tree(<E>) | letters(<L>, <L>)",
    ),
    (
        "L",
        "<l> | [<N>, <N>] | (<N> % 5..<N> % 9) | [i * <N> - 1 for i in <L>] | [i for i in <L> if i != <N>] | \
         [(i - <N>) / 2 for i in <N> % 4..6 if i != <N>] | (<L> + <L>) | <L>[<N>:] | <L>[:<N>] | \
         <L>[<N> % 4:<N> % 9 - 4] | <L>[::-1] | <L>[::-2] | <L>[<N> % 3::2] | <L>[<N>::<N> % 3 - 1] | sorted(<L>) | set(<L>) | runs(<L>, <N>) | \
         put(<L>, <N> % 3 - 1, <N>) | drop(<L>, <N> % 3 - 1) | digits(<N>) | digits(abs(<N>), <N> % 4 + 1) | \
         divisors(<N> % 50) | [k - 1 for k in fibonacci(<N> % 99)] | [7 % k for k in powers(<N> % 4, <N> % 99)] | \
         squares(<N> % 50) | primes(<N> % 30) | (<L> if <C> else <L>) | neighbours(<E>, <N> % 6) | \
         components(<N> % 9, <E>) | [u + v for u, v in set(<E>)]",
    ),
    (
        "E",
        "[(i % 5 + 1, i % 3 + 1) for i in <L>] | [(i, <N> % i + 1) for i in 1..<N> % 6] | \
         [(i + 1, <N> % i + 1) for i in 1..<N> % 6] | [(1, 2), (2, 3), (<N> % 4 + 1, 4)]",
    ),
    ("c", "<n> < <n> | <n> == <n> | <n> % 2 == 1 | <n> in <l>"),
];
