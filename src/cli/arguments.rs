//! Splits the command line into a command, its words and its options.

use std::ffi::{OsStr, OsString};

use super::command::{Command, Flag};
use super::{COMMANDS, options, solve};
use crate::base::{Error, Result, text};
use crate::io::parse_number;

pub enum Request {
    Run(Arguments),
    /// Of one command, or of all.
    Help(Option<&'static Command>),
    Version,
}

pub struct Arguments {
    pub command: &'static Command,
    /// Whether the command was named, and so cannot be what its first word is a slip for.
    pub is_named: bool,
    /// What is neither the command nor an option.
    pub words: Vec<OsString>,
    given: Vec<Given>,
}

struct Given {
    flag: &'static Flag,
    value: String,
}

pub fn find_command(word: &OsStr) -> Option<&'static Command> {
    COMMANDS
        .iter()
        .copied()
        .find(|command| word == command.name)
}

impl Request {
    pub fn parse(line: Vec<OsString>) -> Result<Self> {
        let (mut words, mut given) = (Vec::new(), Vec::new());
        let mut wants_help = false;
        let mut line = line.into_iter();
        while let Some(word) = line.next() {
            match word.to_str() {
                Some("--") => words.extend(&mut line),
                Some("--help" | "-h") => wants_help = true,
                Some("--version" | "-V") => return Ok(Self::Version),
                Some(option) if is_option(option) => given.push(Given::parse(option, &mut line)?),
                _ => words.push(word),
            }
        }
        let named = words.first().and_then(|word| find_command(word));
        if wants_help {
            return Ok(Self::Help(named));
        }
        words.drain(..usize::from(named.is_some()));
        let arguments = Arguments {
            command: named.unwrap_or(&solve::COMMAND),
            is_named: named.is_some(),
            words,
            given,
        };
        arguments.check()?;
        Ok(Self::Run(arguments))
    }
}

/// `-` is stdin, and `-3` is better refused as a negative number.
fn is_option(word: &str) -> bool {
    let rest = word.strip_prefix('-');
    rest.is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii_digit()))
}

impl Given {
    fn parse(option: &str, line: &mut impl Iterator<Item = OsString>) -> Result<Self> {
        let (name, attached) = match option.split_once('=') {
            Some((name, value)) => (name, Some(OsString::from(value))),
            None => (option, None),
        };
        let flags = || COMMANDS.iter().flat_map(|command| command.options).copied();
        let Some(flag) = flags().find(|flag| flag.spellings().any(|known| known == name)) else {
            let names = flags().map(|flag| flag.name).chain(["--help", "--version"]);
            let suggestion = text::suggestion_or(name, names, "`grundy help COMMAND` lists them");
            return Err(Error::new(format!(
                "unknown option {}{suggestion}",
                text::quoted(name)
            )));
        };
        let value = match (flag.value, attached) {
            (None, None) => OsString::new(),
            (None, Some(_)) => return Err(Error::new(format!("{name} takes no value"))),
            (Some(placeholder), attached) => attached
                .or_else(|| line.next())
                .ok_or_else(|| Error::new(format!("{name} needs a value: {name} {placeholder}")))?,
        };
        let not_text = |_| Error::new(format!("the value of {name} is not UTF-8"));
        let value = value.into_string().map_err(not_text)?;
        Ok(Self { flag, value })
    }
}

impl Arguments {
    fn check(&self) -> Result<()> {
        for Given { flag, .. } in &self.given {
            let takes = |command: &Command| command.options.iter().any(|it| it.name == flag.name);
            if !takes(self.command) {
                let takers = COMMANDS.iter().filter(|it| takes(it)).map(|it| it.name);
                let slip = self
                    .words
                    .first()
                    .filter(|_| !self.is_named)
                    .map(|word| text::suggestion(&word.to_string_lossy(), takers.clone()));
                return Err(Error::new(format!(
                    "{} is an option of {}, not of {}{}",
                    flag.name,
                    text::listed(takers),
                    self.command.name,
                    slip.unwrap_or_default()
                )));
            }
            if !flag.repeats && self.values(flag).count() > 1 {
                return Err(Error::new(format!("{} is given twice", flag.name)));
            }
        }
        Ok(())
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.value(flag).is_some()
    }

    pub fn value(&self, flag: &Flag) -> Option<&str> {
        self.values(flag).next()
    }

    pub fn values(&self, flag: &Flag) -> impl Iterator<Item = &str> + use<'_> {
        let name = flag.name;
        let given = self
            .given
            .iter()
            .filter(move |given| given.flag.name == name);
        given.map(|given| given.value.as_str())
    }

    /// The option's value as a checked type, even in full-width characters. A failure names the
    /// option.
    pub fn parsed<T>(&self, flag: &Flag, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        let parse = |value: &str| {
            parse(value).or_else(|_| parse(&String::from_iter(value.chars().map(text::half_width))))
        };
        let value = self.value(flag).map(parse).transpose();
        value.map_err(|error| error.within(flag.name))
    }

    /// Refuses more than one of `flags`.
    pub fn at_most_one(&self, flags: &[&Flag]) -> Result<()> {
        let mut given = flags.iter().filter(|flag| self.has(flag));
        match (given.next(), given.next()) {
            (Some(one), Some(other)) => Err(Error::new(format!(
                "{} and {} cannot be used together",
                one.name, other.name
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses words that the command has no use for.
    pub fn refuse_extra(&self, extra: &[OsString]) -> Result<()> {
        let Command { name, usage, .. } = self.command;
        let Some(word) = extra.first().map(|word| word.to_string_lossy()) else {
            return Ok(());
        };
        let (shown, is_number) = (text::visible(&word), parse_number(&word, "").is_ok());
        let lacks = |flag: &Flag| {
            !self.has(flag) && self.command.options.iter().any(|it| it.name == flag.name)
        };
        let advice = if is_number && lacks(&options::TO) {
            format!(
                "a parameter follows a colon, as in bash:{shown}, and a size --to, as in --to {shown}"
            )
        } else if lacks(&options::RUN) {
            format!("the solution follows --run, as in --run '{shown}'")
        } else if self.has(&options::RULE) {
            "put the whole rule in quotes, with ; between its moves".into()
        } else {
            format!("`grundy help {name}` has examples")
        };
        let usage = format!("grundy {name} {usage}");
        Err(Error::new(format!(
            "unexpected {}; {advice}; usage: {}",
            text::quoted(&word),
            usage.trim_end()
        )))
    }
}
