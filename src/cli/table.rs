//! `grundy table`.

use super::command::{Command, Completion, Status};
use super::subject::Subject;
use super::{Arguments, options, print, with_stdout};
use crate::base::text::{joined, quoted};
use crate::base::{Budget, Error, Result};
use crate::discover::{Findings, View, suits_a_table};
use crate::games::catalogue;
use crate::io::parse_number;
use crate::lang::eval::Evaluator;
use crate::table::guess::Check;
use crate::table::listing::{self, Extent, Listing};
use crate::table::sweep::{self, Sweep};
use crate::table::{Format, Report, Table, Wanted, plot};

pub static COMMAND: Command = Command {
    name: "table",
    usage: "GAME | --rule RULE | --judge ID|FILE",
    summary: "values, outcomes or scores, patterns and plots",
    about: "Tabulates one pile, and reports the patterns of its values and outcomes, each as\n\
            proved or only observed. --with K=1..8 puts several games side by side.",
    examples: &[
        "grundy table kayles",
        "grundy table --rule 'n-k for k in 1..n/2' --guess 'popcount(n+1) > 1'",
    ],
    words: &[Completion::Games],
    options: &[
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::JUDGE,
        &options::FROM,
        &options::TO,
        &options::LENGTH,
        &options::AT,
        &options::PROVE,
        &options::GUESS,
        &options::JSON,
        &options::CSV,
        &options::PLOT,
        &options::BUDGET,
    ],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    let (subject, words) = Subject::take_game(arguments)?;
    if let (Subject::Named, Some(word)) = (&subject, words.first()) {
        let word = word.to_string_lossy();
        return Err(catalogue::unknown(
            word.split(':').next().unwrap_or_default(),
        ));
    }
    arguments.refuse_extra(words)?;
    arguments.at_most_one(&[&options::JSON, &options::CSV])?;
    for flag in [&options::CSV, &options::PLOT, &options::PROVE] {
        arguments.at_most_one(&[&options::GUESS, flag])?;
    }
    let format = match (arguments.has(&options::JSON), arguments.has(&options::CSV)) {
        (true, _) => Format::Json,
        (_, true) => Format::Csv,
        _ => Format::Text,
    };
    let budget = options::budget(arguments)?;
    let games = Games {
        subject,
        arguments,
        budget,
    };
    let wanted = wanted(arguments)?;
    if let Some(sweep) = games.sweep() {
        sweep::allow(&sweep.values)?;
    }
    if let Some(listings) = games.listings(wanted)? {
        with_stdout(|output| listing::write(&listings, format, output))?;
        return Ok(Status::Done);
    }
    if let Some(guess) = arguments.value(&options::GUESS) {
        return check(&games, guess, wanted, format);
    }
    let picture = options::plot(arguments)?;
    let (report, unproved) = games.report(wanted)?;
    if let Some(file) = picture {
        file.write(plot::draw(&report)?.as_bytes())?;
    }
    with_stdout(|output| report.write(format, output))?;
    unproved.map_or(Ok(Status::Done), Err)
}

fn wanted(arguments: &Arguments) -> Result<Wanted> {
    let pile = |flag| arguments.parsed(flag, |text| parse_number(text, "a pile"));
    let (from, to) = (pile(&options::FROM)?.unwrap_or(0), pile(&options::TO)?);
    match to {
        Some(to) if to < from => Err(Error::new(format!("--to {to} is less than --from {from}"))),
        _ => Ok(Wanted { from, to }),
    }
}

/// Stops at the first game of a sweep that the guess fails in.
fn check(games: &Games, guess: &str, wanted: Wanted, format: Format) -> Result<Status> {
    let settings = games.settings();
    for &setting in &settings {
        let swept = setting.map(|(_, value)| value);
        let view = games.view(swept)?;
        let mut formula = games.parse(guess, &view.axes(), swept)?;
        let check = Check::run(&view, &mut formula, wanted, settings.len() as u64)?;
        print(&(check.report(format, setting) + "\n"))?;
        if !check.holds() {
            return Ok(Status::ComparisonFailed);
        }
    }
    Ok(Status::Done)
}

/// The game that the command line names, or one for each value of a swept parameter.
struct Games<'a> {
    subject: Subject,
    arguments: &'a Arguments,
    budget: Budget,
}

impl Games<'_> {
    fn sweep(&self) -> Option<&crate::rules::Sweep> {
        match &self.subject {
            Subject::Rule(given, _) => given.sweep(),
            _ => None,
        }
    }

    /// The tables of a rule with lists, draws or scores: one, or one for each value of a sweep.
    fn listings(&self, numbers: Wanted) -> Result<Option<Vec<Listing>>> {
        let arguments = self.arguments;
        let length = arguments.parsed(&options::LENGTH, |it| parse_number(it, "a length"))?;
        let listed = match &self.subject {
            Subject::Rule(given, play) if !suits_a_table(given.rule.tree()) => Some((given, *play)),
            _ => None,
        };
        if length.is_some()
            && listed.is_none_or(|(given, _)| given.rule.tree().signature.layout.is_fixed())
        {
            return Err(Error::new(
                "--length goes with a rule whose positions hold a list",
            ));
        }
        let Some((given, play)) = listed else {
            return Ok(None);
        };
        let unfit = [&options::GUESS, &options::PLOT, &options::PROVE];
        if let Some(flag) = unfit.iter().find(|flag| arguments.has(flag)) {
            return Err(Error::new(format!(
                "table {} does not go with lists, draws or scores; grundy find looks for their formula, and checks a --guess",
                flag.name
            )));
        }
        let held = listing::held(&given.rule.tree().signature, arguments.values(&options::AT))
            .map_err(|error| error.within(options::AT.name))?;
        let listing = |setting: Option<(&str, i64)>| {
            let values = given.arguments(setting.map(|(_, value)| value))?;
            let is_whole = setting.is_none() && held.iter().all(Option::is_none);
            let search = given.rule.search(&values, play, self.budget)?;
            let extent = Extent {
                numbers,
                length,
                held: held.clone(),
            };
            let setting = setting.map(|(name, value)| (name.to_owned(), value));
            let mut listing =
                Listing::new(self.title(), setting, &mut search.borrow_mut(), extent)?;
            if is_whole && !arguments.has(&options::CSV) {
                listing.findings = Findings::of_rule(given.rule.tree(), &values, play, self.budget);
            }
            Ok(listing)
        };
        self.settings()
            .into_iter()
            .map(listing)
            .collect::<Result<_>>()
            .map(Some)
    }

    /// Each value of the swept parameter, with its name. Without a sweep there is one `None`.
    fn settings(&self) -> Vec<Option<(&str, i64)>> {
        match self.sweep() {
            Some(sweep) => sweep
                .values
                .clone()
                .map(|it| Some((&*sweep.name, it)))
                .collect(),
            None => vec![None],
        }
    }

    /// The report, and the refusal to follow it if `--prove` ran out of budget.
    fn report(&self, wanted: Wanted) -> Result<(Report, Option<Error>)> {
        if let Some(sweep) = self.sweep() {
            let view_at = |parameter| {
                let view = self.view(Some(parameter))?;
                self.prove(&view).map(|()| view)
            };
            let sweep = Sweep::new(
                self.title(),
                &sweep.name,
                sweep.values.clone(),
                &view_at,
                wanted,
            )?;
            return Ok((Report::Sweep(sweep), None));
        }
        let view = self.view(None)?;
        let unproved = self.prove(&view).err();
        let table = Table::new(self.title(), view, wanted)?;
        Ok((Report::One(Box::new(table)), unproved))
    }

    fn prove(&self, view: &View) -> Result<()> {
        match &view.heap {
            Some(heap) if self.arguments.has(&options::PROVE) => heap.prove().map(drop),
            _ => Ok(()),
        }
    }

    fn title(&self) -> String {
        let mut title = match &self.subject {
            Subject::Game(game) => game.to_string(),
            Subject::Rule(given, _) => match self.arguments.value(&options::RULE) {
                Some(text) => joined(text.split_whitespace(), " "),
                None => given.rule.name(),
            },
            _ => String::new(),
        };
        if self.arguments.has(&options::WITH) {
            title += &format!(
                " with {}",
                joined(self.arguments.values(&options::WITH), ", ")
            );
        }
        if self.arguments.has(&options::MISERE) {
            title += " (misère)";
        }
        title
    }

    /// With the coordinates that `--at` names held fixed.
    fn view(&self, swept: Option<i64>) -> Result<View> {
        let view = self.subject.view(swept, self.budget)?;
        let mut held = self
            .arguments
            .values(&options::AT)
            .flat_map(|it| it.split(','));
        held.try_fold(view, hold)
            .map_err(|error| error.within(options::AT.name))
    }

    /// A formula in the free coordinates `axes`, or in all those of a rule and its parameters.
    fn parse(&self, text: &str, axes: &[&str], swept: Option<i64>) -> Result<Evaluator> {
        let origin = options::GUESS.name;
        let plain = Evaluator::parse(origin, text, axes, self.budget).and_then(|formula| {
            let fits = formula.tree().signature.coordinates.len() == axes.len();
            let misfit = || Error::new(format!("a position is {}", axes.join(","))).within(origin);
            fits.then_some(formula).ok_or_else(misfit)
        });
        match &self.subject {
            Subject::Rule(given, _) => {
                plain.or_else(|_| given.formula(origin, text, swept, self.budget))
            }
            _ => plain,
        }
    }
}

/// Applies one `NAME=NUMBER`.
fn hold(view: View, setting: &str) -> Result<View> {
    let axes = view.axes();
    match setting
        .split_once('=')
        .map(|(name, value)| (name.trim(), value.trim()))
    {
        Some((name, _)) if axes == [name] => Err(Error::new("one coordinate must be left free")),
        Some((name, value)) if axes.contains(&name) => Ok(view
            .clone()
            .fixing(name, parse_number(value, "a coordinate")?)),
        _ => Err(Error::new(format!(
            "expected a coordinate ({}) and its value, as in {}=0, found {}",
            axes.join(", "),
            axes[axes.len() - 1],
            quoted(setting)
        ))),
    }
}
