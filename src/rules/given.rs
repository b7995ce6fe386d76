//! A rule as the command line gives it: `--rule TEXT`, and `--with NAME=VALUE` for each parameter.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{CompiledRule, tabulating_evaluator};
use crate::base::text::joined;
use crate::base::{Budget, Error, Result};
use crate::lang::eval::{Code, Env, Evaluator, Value};
use crate::lang::syntax::{Parser, TokenKind};
use crate::lang::tree::{Expr, Kind, Rule, Signature};
use crate::lang::{Scope, Source, Type, check};

/// A number parameter that was given a range of values.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub name: String,
    pub values: RangeInclusive<i64>,
}

pub struct GivenRule {
    pub rule: Rc<CompiledRule>,
    settings: Vec<Setting>,
    /// The values of parameters that have no setting, by name.
    known: Vec<(String, Value)>,
    sweep: Option<Sweep>,
}

/// One `--with`: a name, and numbers, ranges, tuples or lists with commas between them.
struct Setting {
    source: Source,
    name: String,
    scope: Scope,
    items: Vec<Expr>,
}

impl Setting {
    fn read(text: &str) -> Result<Self> {
        let source = Source::new("--with", text);
        let (mut scope, mut items) = (Scope::default(), Vec::new());
        let name = Parser::whole(&source, |parser| {
            let name = parser.name("a parameter and its value, such as K=3")?;
            parser.expect("=")?;
            while parser.peek() != TokenKind::End && (items.is_empty() || parser.eat(",")) {
                items.push(check::expression(parser, &mut scope)?);
            }
            Ok(name.text.to_string())
        })?;
        Ok(Self {
            source,
            name,
            scope,
            items,
        })
    }

    /// Its type, where the value leaves no doubt: that of a list of tuples or of lists.
    fn plain_type(&self) -> Option<Type> {
        let first = &self.items.first()?.ty;
        match first.item().unwrap_or(first) {
            Type::Int => None,
            item => Some(Type::list_of(item.clone())),
        }
    }

    fn evaluate(&self, expr: &Expr) -> Result<Value> {
        Code::new(expr).value(&mut Env::new(&self.source, &self.scope, Budget::default()))
    }

    fn range(&self) -> Result<Option<RangeInclusive<i64>>> {
        let [
            Expr {
                kind: Kind::Range(low, high),
                at,
                ..
            },
        ] = &self.items[..]
        else {
            return Ok(None);
        };
        let values = self.evaluate(low)?.int()..=self.evaluate(high)?.int();
        if values.is_empty() {
            return Err(self
                .source
                .error(*at, "this range is empty, so there is nothing to sweep"));
        }
        Ok(Some(values))
    }

    /// As a value of type `ty`. In a list, an item may be a whole range or list.
    fn value(&self, ty: &Type) -> Result<Value> {
        let misfit = |at| {
            let message = format!("{} is used as {ty}, which this is not", self.name);
            self.source.error(at, message)
        };
        let (mut numbers, mut rows) = (Vec::new(), Vec::new());
        match (&self.items[..], ty.item()) {
            ([only], _) if only.ty == *ty => self.evaluate(only),
            (items, None) => Err(misfit(items.last().map_or(0, |item| item.at))),
            (items, Some(item_type)) => {
                for item in items {
                    match (item.ty == *item_type, item_type.width()) {
                        (true, None) => rows.push(self.evaluate(item)?),
                        (true, Some(_)) => numbers.extend(self.evaluate(item)?.numbers()),
                        (false, Some(_)) if item.ty == *ty => {
                            numbers.extend(self.evaluate(item)?.numbers());
                        }
                        _ => return Err(misfit(item.at)),
                    }
                }
                Ok(item_type
                    .width()
                    .map_or(rows.into(), |_| Vec::<i64>::into(numbers)))
            }
        }
    }
}

impl GivenRule {
    pub fn read(text: &str, with: &[impl AsRef<str>]) -> Result<Self> {
        let settings = with.iter().map(|text| Setting::read(text.as_ref()));
        let settings = settings.collect::<Result<Vec<_>>>()?;
        let mut outer = Scope::open();
        for (index, setting) in settings.iter().enumerate() {
            if settings[..index]
                .iter()
                .any(|earlier| earlier.name == setting.name)
            {
                return Err(setting
                    .source
                    .error(0, format!("{} is given twice", setting.name)));
            }
            outer.invite(&setting.name);
            if let Some(ty) = setting.plain_type() {
                outer.declare(&setting.name, ty);
            }
        }
        let source = Source::new("--rule", text);
        let tree = Parser::whole(&source, |parser| check::rule(parser, &outer))?;
        Self::with_settings(tree, settings, Vec::new())
    }

    /// A problem's rule, whose parameters are either given by `with` or `known`.
    pub fn of(tree: Rule, with: &[&str], known: Vec<(String, Value)>) -> Result<Self> {
        let settings = with.iter().map(|text| Setting::read(text));
        Self::with_settings(tree, settings.collect::<Result<_>>()?, known)
    }

    fn with_settings(
        tree: Rule,
        settings: Vec<Setting>,
        known: Vec<(String, Value)>,
    ) -> Result<Self> {
        let sweep = find_sweep(&tree.signature, &settings)?;
        let given = Self {
            rule: CompiledRule::new(tree),
            settings,
            known,
            sweep,
        };
        given.arguments(given.sweep().map(|sweep| *sweep.values.start()))?;
        Ok(given)
    }

    pub fn sweep(&self) -> Option<&Sweep> {
        self.sweep.as_ref()
    }

    /// The parameters' values, where `swept` is that of the sweep's.
    pub fn arguments(&self, swept: Option<i64>) -> Result<Vec<Value>> {
        self.arguments_of(&self.rule.tree.signature, swept)
    }

    /// A formula over the rule's coordinates and parameters. `origin` names it in errors.
    pub fn formula(
        &self,
        origin: &str,
        text: &str,
        swept: Option<i64>,
        budget: Budget,
    ) -> Result<Evaluator> {
        let signature = &self.rule.tree.signature;
        let mut outer = Scope::default();
        for parameter in &signature.parameters {
            let ty = signature.scope.ty(parameter.slot).clone();
            outer.declare(signature.scope.name(parameter.slot), ty);
        }
        let (source, coordinates) = (Source::new(origin, text), signature.coordinate_names());
        let formula = Parser::whole(&source, |parser| {
            check::formula(parser, &coordinates, &outer)
        })?;
        if formula.signature.coordinates.len() != coordinates.len() {
            let message = format!("the rule's position is {}", coordinates.join(","));
            return Err(source.error(0, message));
        }
        let mut evaluator = tabulating_evaluator(&formula, budget);
        evaluator.bind(&self.arguments_of(&formula.signature, swept)?);
        Ok(evaluator)
    }

    pub fn arguments_of(&self, signature: &Signature, swept: Option<i64>) -> Result<Vec<Value>> {
        let mut arguments = Vec::new();
        for parameter in &signature.parameters {
            let (name, ty) = (
                signature.scope.name(parameter.slot),
                signature.scope.ty(parameter.slot),
            );
            if let Some((_, value)) = self.known.iter().find(|(known, _)| known == name) {
                arguments.push(value.clone());
                continue;
            }
            let Some(setting) = self.settings.iter().find(|setting| setting.name == name) else {
                let (mut message, small) = (no_value(name, ty), name.to_lowercase());
                if signature.coordinate_names().contains(&&*small) {
                    message += &format!(", or write {small} if you mean the position");
                }
                return Err(signature.source.error(parameter.at, message));
            };
            arguments.push(match self.sweep().filter(|sweep| sweep.name == name) {
                Some(_) => Value::Int(swept.ok_or_else(|| only_table_sweeps(setting))?),
                None => setting.value(ty)?,
            });
        }
        Ok(arguments)
    }
}

/// The value that `setting` gives to the variable `name`.
pub fn given_value(setting: Option<&str>, name: &str, ty: &Type) -> Result<Value> {
    Setting::read(setting.ok_or_else(|| Error::new(no_value(name, ty)))?)?.value(ty)
}

/// Also refuses a setting that the rule has no use for.
fn find_sweep(signature: &Signature, settings: &[Setting]) -> Result<Option<Sweep>> {
    let mut sweep = None;
    for setting in settings {
        let slots = signature.parameters.iter().map(|parameter| parameter.slot);
        let name = |slot| signature.scope.name(slot);
        let Some(slot) = slots.clone().find(|&slot| name(slot) == setting.name) else {
            let message = match &*joined(slots.map(name), ", ") {
                "" => format!("the rule has no parameter {}; leave this out", setting.name),
                all => format!("the rule has no parameter {}, only {all}", setting.name),
            };
            return Err(setting.source.error(0, message));
        };
        if *signature.scope.ty(slot) == Type::Int
            && let Some(values) = setting.range()?
        {
            let name = setting.name.clone();
            if sweep.replace(Sweep { name, values }).is_some() {
                return Err(setting
                    .source
                    .error(0, "only one parameter can be swept at a time"));
            }
        }
    }
    Ok(sweep)
}

fn only_table_sweeps(setting: &Setting) -> Error {
    let message = format!(
        "{} is a number, and only \"grundy table\" sweeps a range",
        setting.name
    );
    setting.source.error(setting.items[0].at, message)
}

fn no_value(name: &str, ty: &Type) -> String {
    let example = match ty.item() {
        None => format!("{name}=3"),
        Some(Type::Int) => format!("{name}=1,3,4"),
        Some(_) => format!("'{name}=(1,3),(2,5)'"),
    };
    format!("{name} has no value; give it one, as in --with {example}")
}
