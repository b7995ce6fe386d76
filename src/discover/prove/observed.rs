//! The last step of discovery: proves or refutes the formulas that were observed, and learns an
//! automaton where none of them is proved.

use super::problem::{Line, Posed, Ruling};
use super::{Claim, Proof, Prover, Statement, Verdict};
use crate::base::{Budget, Random};
use crate::discover::{BoundRule, Evidence, Family, Findings, Of, Pattern, Reach, Variables};
use crate::lang::Function;
use crate::lang::eval::Evaluator;
use crate::lang::tree::{Binary, Expr, Kind, Rule};
use crate::problem::Problem;

/// An automaton is written only if its text is shorter than this.
const LONGEST_AUTOMATON: usize = 20_000;
const EVERYWHERE: Evidence = Evidence::Induction { from: 0 };

impl Pattern {
    /// Whether it is proved, and can be worked out for piles of any size: it has no square to
    /// overflow, and no chain of calls.
    pub fn is_proved_and_fits(&self) -> bool {
        let may_fail =
            |it: &Expr| matches!(it.kind, Kind::Call(Function::Isqrt, _) | Kind::Recur(_));
        self.evidence.is_proof()
            && !self
                .formula
                .as_ref()
                .is_some_and(|it| it.body.any(&may_fail))
    }
}

impl Findings {
    /// For the findings of a whole table.
    pub(in crate::discover) fn prove_for_rule(&mut self, rule: &BoundRule, reach: Reach) {
        let work = reach.proof;
        let starts = self.patterns.iter().map(|it| match it.evidence {
            Evidence::Checked { from, .. } => from,
            _ => 0,
        });
        let from = starts.max().unwrap_or(reach.first());
        let (evidence, signature) = (Evidence::Induction { from }, &rule.rule.tree().signature);
        let axes = (0..signature.coordinates.len()).filter(|_| from > 0);
        let least = |axis| Statement::bound(signature, axis, Binary::GreaterOrEqual, from as i64);
        let mut prover = Prover::of(rule, axes.map(least).collect(), work);
        self.patterns.retain_mut(|pattern| {
            let Some(formula) = &pattern.formula else {
                return true;
            };
            let (statement, of) = (&Statement::of(formula), pattern.of);
            prover.allow(work / 4);
            match prover.test(Claim { statement, of }) {
                Verdict::Proved => pattern.evidence = evidence,
                Verdict::False(_) => return false,
                Verdict::Unknown(why) => self.unproved = Some(why.to_string()),
            }
            true
        });
        if reach.learns {
            let automata = self.automata(&mut prover, rule.rule.tree(), evidence, work);
            self.patterns.extend(automata);
        }
    }

    pub(in crate::discover) fn prove_for_problem(&mut self, problem: &Problem, work: u64) {
        if self.patterns.iter().any(Pattern::is_a_proved_period) {
            return;
        }
        self.patterns.retain_mut(|pattern| {
            let Some(formula) = &pattern.formula else {
                return true;
            };
            let ruling = match formula.signature.coordinates.is_empty() {
                true => Line::Answer.prove(&problem.with_pattern(pattern), work / 4),
                false => Line::OfPosition(formula, pattern.of, None).prove(problem, work / 4),
            };
            match ruling {
                Ruling::Proved => pattern.evidence = EVERYWHERE,
                Ruling::False(it) if it.is_certain => return false,
                doubt => self.unproved = doubt.why_unproved(),
            }
            true
        });
    }

    /// `restate` puts the automaton of a rule without Grundy values in the terms that are wanted.
    pub(in crate::discover) fn learn_for_problem(
        &mut self,
        problem: &Problem,
        work: u64,
        restate: impl Fn(&Pattern) -> Option<Pattern>,
    ) {
        if self.patterns.iter().any(Pattern::is_a_proved_period) {
            return;
        }
        match Posed::new(problem, None).and_then(|it| Ok((it.prover(work)?, it.rule))) {
            Err(why) => drop(self.unproved.get_or_insert(why.to_string())),
            Ok((mut prover, rule)) => {
                let mut automata = self.automata(&mut prover, rule, EVERYWHERE, work);
                if !rule.is_impartial() {
                    automata = automata.iter().filter_map(restate).collect();
                }
                self.patterns.extend(automata);
            }
        }
    }

    /// Those of values and of outcomes, unless a formula serves. It drops any that they contradict.
    fn automata(
        &mut self,
        prover: &mut Prover,
        rule: &Rule,
        evidence: Evidence,
        work: u64,
    ) -> Vec<Pattern> {
        let (names, mut automata) = (rule.signature.coordinate_names(), Vec::<Pattern>::new());
        for (of, work) in [(Of::Outcomes, work / 2), (Of::Values, work / 8)] {
            let serves =
                |it: &Pattern| it.is_proved_and_fits() && (it.of == Of::Values || of != Of::Values);
            if self.patterns.iter().any(serves) || (of == Of::Values && !prover.has_values()) {
                continue;
            }
            prover.allow(work);
            let proof = match prover.solve(of) {
                Ok(proof) => proof,
                Err(why) if of == Of::Values => {
                    self.unproved.get_or_insert(why.to_string());
                    break;
                }
                // Values would have given the outcomes.
                Err(why) => {
                    self.unproved = Some(why.to_string());
                    break;
                }
            };
            self.patterns
                .retain(|it| it.of != of || !contradicts(&proof, it));
            let text = proof
                .formula(of, &names)
                .filter(|it| it.len() < LONGEST_AUTOMATON);
            let mut variables = Variables::of_numbers(&names);
            if let Some(body) = text.and_then(|it| variables.read(&it).ok()) {
                let formula = variables.formula(body);
                let is_verdict = formula.body.ty == crate::lang::Type::Outcome;
                let of = if is_verdict { Of::Answer } else { of };
                let pattern = Pattern::new(Family::Automaton, of, evidence, Some(formula));
                automata.insert(0, pattern);
            }
        }
        automata
    }
}

/// Whether an observed formula, which automata cannot follow, is wrong at some random position.
fn contradicts(proof: &Proof, pattern: &Pattern) -> bool {
    const WORK_FOR_A_POSITION: u64 = 100_000;
    let (Some(formula), Evidence::Checked { from, .. }) = (&pattern.formula, pattern.evidence)
    else {
        return false;
    };
    let mut evaluator = Evaluator::new(formula, Budget::default().counted(WORK_FOR_A_POSITION));
    let mut random = Random::new(0);
    (0..1000).any(|round| {
        let coordinates = formula.signature.coordinates.iter();
        let position =
            Vec::from_iter(coordinates.map(|_| from + random.between(0, 1 << (round % 50))));
        let numbers = Vec::from_iter(position.iter().map(|&it| it as i64));
        let (Ok(claimed), Ok(actual)) =
            (evaluator.at(&numbers), proof.entry(&position, pattern.of))
        else {
            return false;
        };
        proof.covers(&position)
            && match pattern.of {
                Of::Values => actual != claimed.into(),
                Of::Outcomes | Of::Answer => (actual == 1) != (claimed != 0),
            }
    })
}
