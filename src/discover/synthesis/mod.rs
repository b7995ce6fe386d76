//! Finds a short formula that gives the result of every example.
//!
//! On a sample of the examples, `features` grow into `terms`, comparisons of those are `atoms`, and
//! `plan` joins atoms and `leaves`. The examples that a formula gets wrong join the sample, and the
//! search starts again. Every stage is bounded by counts, so the result never depends on the machine.

mod atoms;
mod bits;
mod features;
mod leaves;
mod plan;
mod templates;
mod terms;

use std::collections::{BTreeMap, BTreeSet};

use super::compose::number;
use super::{Clock, Clues, Of, Variables};
use crate::base::{Budget, Random, Result};
use crate::lang::Type;
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::{Expr, Kind};
use bits::Bits;
use features::Feature;
use plan::{Planner, Priced};
use terms::{Terms, UNDEFINED};

/// About the number of nodes in a tree, but less for what people often write.
type Cost = u32;

/// A solved case.
#[derive(Clone, PartialEq, Eq)]
pub struct Example {
    /// One for each variable.
    pub values: Vec<Value>,
    pub result: i64,
}

impl Example {
    pub fn at(position: &[u64], result: i64) -> Self {
        let values = position.iter().map(|&it| Value::Int(it as i64)).collect();
        Self { values, result }
    }
}

/// What the results are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// 1 or 0.
    Condition,
    /// The scores of outcomes.
    Verdict,
    Number,
}

/// How hard one pass looks.
#[derive(Clone, Copy)]
pub struct Effort {
    terms: usize,
    pairs: usize,
    steps: usize,
    /// How many formulas may fail before the pass is given up.
    rounds: usize,
}

#[rustfmt::skip]
pub const EFFORTS: [Effort; 3] = [
    Effort { terms: 300,    pairs: 1500,   steps: 4, rounds: 8 },
    Effort { terms: 2500,   pairs: 12_000, steps: 4, rounds: 6 },
    Effort { terms: 16_000, pairs: 80_000, steps: 3, rounds: 3 },
];

const DEAREST: Cost = 32;
const FIRST_SAMPLE: usize = 160;
const ADDED_PER_ROUND: usize = 12;
/// A formula needs this many examples for each unit of its cost, beyond the first few.
const EXAMPLES_PER_COST: usize = 4;
const FEWEST_EXAMPLES: usize = 24;
/// One plain test, such as `n > 4`, costs less than this, and needs fewer examples.
const ONE_TEST: usize = 7;
const FEWEST_FOR_ONE_TEST: usize = 20;
/// Each choice in a formula must decide this many examples, unless they are among the smallest.
const LEAST_SUPPORT: usize = 4;
const SMALLEST: usize = 24;
/// No feature of one small case takes longer.
const WORK_PER_FEATURE: u64 = 1_000_000;

pub struct Synthesiser<'a> {
    variables: Variables,
    clues: &'a Clues,
    features: Vec<Feature>,
    codes: Vec<Code>,
    env: Env,
    goal: Goal,
}

/// A condition under which the result has always been the same.
pub struct PartialRule {
    pub condition: Expr,
    pub result: i64,
}

/// Indices of examples, with the features of each.
type Sample = BTreeMap<usize, Vec<i64>>;

impl<'a> Synthesiser<'a> {
    /// The examples show which letters a word has.
    pub fn new(variables: &Variables, clues: &'a Clues, goal: Goal, examples: &[Example]) -> Self {
        let mut variables = variables.clone();
        let features = features::of(&mut variables, clues, examples);
        Self {
            env: variables.env(Budget::default().counted(WORK_PER_FEATURE)),
            codes: features.iter().map(|it| Code::new(&it.expr)).collect(),
            variables,
            clues,
            features,
            goal,
        }
    }

    /// With the variables of the loops that its formulas may have.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// The cheapest formula found that fits all of `examples`, which come smallest first.
    pub fn fit(
        &mut self,
        examples: &[Example],
        efforts: &[Effort],
        clock: &mut Clock,
    ) -> Result<Option<Expr>> {
        let results = BTreeSet::from_iter(examples.iter().map(|it| it.result));
        let (Some(&low), Some(&high)) = (results.first(), results.last()) else {
            return Ok(None);
        };
        // Two verdicts are told apart by a condition.
        if self.goal == Goal::Verdict && results.len() == 2 {
            let as_truth = |it: &Example| Example {
                values: it.values.clone(),
                result: (it.result == high).into(),
            };
            let truths: Vec<Example> = examples.iter().map(as_truth).collect();
            let found = self.search(&truths, Goal::Condition, efforts, clock)?;
            return Ok(found.map(|it| as_verdict(&it, high, low)));
        }
        self.search(examples, self.goal, efforts, clock)
    }

    fn search(
        &mut self,
        examples: &[Example],
        goal: Goal,
        efforts: &[Effort],
        clock: &mut Clock,
    ) -> Result<Option<Expr>> {
        let affordable = match examples.len() {
            ..FEWEST_FOR_ONE_TEST => 0,
            count => ONE_TEST.max(count.saturating_sub(FEWEST_EXAMPLES) / EXAMPLES_PER_COST),
        };
        let (mut best, mut bound) = (None, DEAREST.min(affordable as Cost));
        let (mut sample, mut random) = (self.first_sample(examples), Random::new(1));
        for effort in efforts {
            let mut complete_to = 0;
            for _ in 0..effort.rounds {
                clock.look(|| format!("trying formulas on {} cases", examples.len()))?;
                let propose = |planner: Planner, terms: &Terms, all| {
                    complete_to = terms.complete_to;
                    let Priced { cost, plan } = planner.plan(all, bound, effort.steps)?;
                    let simpler = plan
                        .simpler()
                        .into_iter()
                        .map(|it| planner.expr(&it, terms));
                    Some((cost, planner.expr(&plan, terms), Vec::from_iter(simpler)))
                };
                let proposed = self.with_planner(examples, &sample, goal, effort, bound, propose);
                let Some((cost, formula, simpler)) = proposed else {
                    break;
                };
                let mut wrong = self.wrong(&formula, examples);
                if wrong.is_empty() {
                    if simpler.iter().all(|it| self.falls_short(it, examples)) {
                        (best, bound) = (Some(formula), cost);
                    }
                    break;
                }
                for added in 0..ADDED_PER_ROUND.min(wrong.len()) {
                    let drawn = random.between(0, wrong.len() as u64 - 1) as usize;
                    let index = wrong.swap_remove(if added == 0 { 0 } else { drawn });
                    if sample.len() == Bits::ROOM {
                        let place = random.between(SMALLEST as u64, Bits::ROOM as u64 - 1);
                        let dropped = sample.keys().nth(place as usize).copied();
                        sample.retain(|&it, _| Some(it) != dropped);
                    }
                    sample.insert(index, self.features_of(&examples[index]));
                }
            }
            if best.is_some() && bound <= complete_to + 3 {
                break;
            }
        }
        Ok(best)
    }

    /// For each result, the simple condition that most often foretells it, if one never fails to.
    pub fn partial_rules(&mut self, examples: &[Example]) -> Vec<PartialRule> {
        const DEAREST: Cost = 8;
        const LEAST_SHARE: usize = 150;
        let (sample, goal) = (self.first_sample(examples), Goal::Verdict);
        let propose = |planner: Planner, terms: &Terms, all| {
            let mut steps = planner.steps(all, DEAREST);
            steps.retain(|it| it.share >= LEAST_SHARE);
            steps.sort_by_key(|it| std::cmp::Reverse(it.share / it.atom.cost as usize));
            let rule = |step: plan::Step| {
                let (condition, result) =
                    (step.atom.expr(terms), planner.leaves[step.leaf].constant()?);
                Some(PartialRule { condition, result })
            };
            Vec::from_iter(steps.into_iter().filter_map(rule))
        };
        let mut rules: Vec<PartialRule> = Vec::new();
        for rule in self.with_planner(examples, &sample, goal, &EFFORTS[1], DEAREST, propose) {
            let code = Code::new(&rule.condition);
            let under = examples.iter().filter(|it| self.evaluate(&code, it) != 0);
            let results: Vec<i64> = under.map(|it| it.result).collect();
            // A common result is foretold by chance.
            let others = examples
                .iter()
                .filter(|it| it.result != rule.result)
                .count();
            if results.len() * others >= FEWEST_EXAMPLES * examples.len()
                && results.iter().all(|&it| it == rule.result)
                && rules.iter().all(|it| it.result != rule.result)
            {
                rules.push(rule);
            }
        }
        rules
    }

    fn with_planner<T>(
        &self,
        examples: &[Example],
        sample: &Sample,
        goal: Goal,
        effort: &Effort,
        bound: Cost,
        run: impl FnOnce(Planner, &Terms, Bits) -> T,
    ) -> T {
        let results: Vec<i64> = sample.keys().map(|&it| examples[it].result).collect();
        let column = |feature: usize| sample.values().map(|row| row[feature]).collect();
        let columns: Vec<Vec<i64>> = (0..self.features.len()).map(column).collect();
        let terms = Terms::enumerate(&self.features, &columns, self.clues, effort.terms, bound);
        let class = |result| Bits::of(results.iter().map(|&it| it == result));
        let atoms = atoms::of(
            &terms,
            self.clues,
            &[-1, 0, 1].map(class),
            effort.pairs,
            bound,
        );
        let leaves = leaves::of(&terms, &atoms, &results, goal);
        let (atoms, leaves) = (&atoms[..], &leaves[..]);
        let all = Bits::of(results.iter().map(|_| true));
        run(
            Planner {
                atoms,
                leaves,
                goal,
            },
            &terms,
            all,
        )
    }

    /// The smallest examples and some from all over, with the rare results well represented.
    fn first_sample(&mut self, examples: &[Example]) -> Sample {
        let mut classes: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (index, example) in examples.iter().enumerate() {
            classes
                .entry(example.result.signum())
                .or_default()
                .push(index);
        }
        let mut chosen = BTreeSet::from_iter(0..examples.len().min(SMALLEST));
        let mut random = Random::new(1);
        for class in classes.values().cycle().take(4 * FIRST_SAMPLE) {
            if chosen.len() < FIRST_SAMPLE {
                let smaller = &class[..class.len().div_ceil(*random.pick(&[1, 1, 4, 16]))];
                chosen.insert(*random.pick(smaller));
            }
        }
        let row = |index: usize| (index, self.features_of(&examples[index]));
        chosen.into_iter().map(row).collect()
    }

    fn features_of(&mut self, example: &Example) -> Vec<i64> {
        self.variables.bind(&example.values, &mut self.env);
        let value = |code: &Code| code.int(&mut self.env).unwrap_or(UNDEFINED);
        self.codes.iter().map(value).collect()
    }

    fn evaluate(&mut self, code: &Code, example: &Example) -> i64 {
        self.variables.bind(&example.values, &mut self.env);
        code.int(&mut self.env).unwrap_or(UNDEFINED)
    }

    /// The indices of the examples that `formula` gets wrong.
    pub fn wrong(&mut self, formula: &Expr, examples: &[Example]) -> Vec<usize> {
        let code = Code::new(formula);
        let is_wrong = |&at: &usize| self.evaluate(&code, &examples[at]) != examples[at].result;
        (0..examples.len()).filter(is_wrong).collect()
    }

    /// Whether a simpler formula is clearly not enough. If it fails on just a few larger cases,
    /// the full one has only learnt those by heart, and there will be more like them.
    fn falls_short(&mut self, simpler: &Expr, examples: &[Example]) -> bool {
        let wrong = self.wrong(simpler, examples);
        wrong.len() >= LEAST_SUPPORT || wrong.iter().all(|&it| it < SMALLEST)
    }
}

fn verdict(score: i64) -> Expr {
    let ty = Type::Outcome;
    Expr {
        ty,
        ..number(score)
    }
}

/// One of two verdicts, by a condition. They swap places to spare it a `not`.
pub fn as_verdict(condition: &Expr, then: i64, otherwise: i64) -> Expr {
    match &condition.kind {
        Kind::Number(truth) => verdict(if *truth == 0 { otherwise } else { then }),
        Kind::Unary(_, inner) if !matches!(inner.kind, Kind::In(..)) => {
            inner.choose(Of::Answer, &verdict(otherwise), &verdict(then))
        }
        _ => condition.choose(Of::Answer, &verdict(then), &verdict(otherwise)),
    }
}

/// `work` on each item, in order. A thread is started only for at least `least` items.
fn on_all_cores<T: Sync, U: Send>(
    items: &[T],
    least: usize,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    let cores = CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
    let mut shares = items.chunks(items.len().div_ceil(*cores).max(least));
    let all_of = |share: &[T]| Vec::from_iter(share.iter().map(&work));
    std::thread::scope(|scope| {
        let own = shares.next().unwrap_or_default();
        let threads = Vec::from_iter(shares.map(|share| scope.spawn(move || all_of(share))));
        let mut results = all_of(own);
        for thread in threads {
            results.extend(thread.join().expect("no worker panics"));
        }
        results
    })
}
