mod claims;
mod logic;
mod random_rules;

use super::{Claim, Prover, Statement, Verdict, WORK};
use crate::base::Budget;
use crate::discover::{Of, Variables};
use crate::rules::{GivenRule, Play};

/// A rule as the command line gives it.
struct Given {
    rule: GivenRule,
    play: Play,
    assumed: Option<String>,
}

impl Given {
    /// The rule, then any options and their values, with " | " between them.
    fn read(line: &str) -> Self {
        let words: Vec<&str> = line.split(" | ").collect();
        let values =
            |flag| Vec::from_iter(words.windows(2).filter(|it| it[0] == flag).map(|it| it[1]));
        Self {
            rule: GivenRule::read(words[0], &values("--with")).unwrap(),
            play: match words.contains(&"--misere") {
                true => Play::Misere,
                false => Play::Normal,
            },
            assumed: values("--assume").first().map(|it| it.to_string()),
        }
    }

    fn statement(&self, text: &str) -> Statement {
        let formula = match self.rule.formula("formula", text, None, Budget::default()) {
            Ok(evaluator) => evaluator.tree().clone(),
            // A verdict.
            Err(_) => {
                let mut variables = Variables::of(&self.rule.rule.tree().signature);
                let body = variables.read(text).unwrap();
                variables.formula(body)
            }
        };
        let arguments = self.rule.arguments_of(&formula.signature, None).unwrap();
        Statement { formula, arguments }
    }

    fn prover(&self, work: u64) -> Prover {
        let assumed = self.assumed.iter().map(|it| self.statement(it)).collect();
        let arguments = self.rule.arguments(None).unwrap();
        Prover::new(self.rule.rule.tree(), &arguments, self.play, assumed, work)
    }

    fn test(&self, formula: &str) -> Verdict {
        self.test_by(&mut self.prover(WORK), formula)
    }

    fn test_by(&self, prover: &mut Prover, formula: &str) -> Verdict {
        let statement = &self.statement(formula);
        let body = &statement.formula.body;
        let of = match body.is_condition() || body.ty == crate::lang::Type::Outcome {
            true => Of::Outcomes,
            false => Of::Values,
        };
        prover.test(Claim { statement, of })
    }
}
