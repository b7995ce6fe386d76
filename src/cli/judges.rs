//! `grundy judges`.

use super::command::{Command, Completion, Flag, Status};
use super::{Arguments, print};
use crate::base::{Error, Result, text};
use crate::problem::presets;
use crate::problem::read_heading;

static SHOW: Flag = Flag::valued(
    "--show",
    "ID",
    "print this problem's file, to start your own from",
)
.completing(&[Completion::Judges]);

pub static COMMAND: Command = Command {
    name: "judges",
    usage: "[WORD...] | --show ID",
    summary: "list the built-in judge problems",
    about: "Lists the problems that --judge knows, or those that have every WORD in their\n\
            id, title or description.",
    examples: &[
        "grundy judges wythoff",
        "grundy judges --show hdu-1536 > mine.txt",
    ],
    words: &[Completion::Judges],
    options: &[&SHOW],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    if let Some(id) = arguments.value(&SHOW) {
        arguments.refuse_extra(&arguments.words)?;
        let preset = presets::find(id).ok_or_else(|| presets::unknown(id, "built-in problem"))?;
        return print(preset.text());
    }
    let words = Vec::from_iter(arguments.words.iter().map(|word| word.to_string_lossy()));
    let width = presets::ALL
        .iter()
        .map(|it| it.id().len())
        .max()
        .unwrap_or(0);
    let (mut page, mut descriptions) = (String::new(), String::new());
    for preset in presets::ALL {
        let heading = read_heading(&preset.source())?;
        let mark = if heading.unseen {
            " (statement not seen)"
        } else {
            ""
        };
        let title = match preset.is_alias() {
            true => format!("the same as {}", heading.title),
            false => heading.title.clone(),
        };
        let description = format!("{} {}{mark}", heading.title, heading.about);
        if words.iter().all(|word| preset.matches(word, &description)) {
            page += &format!("{:width$}  {title}{mark}\n", preset.id());
        }
        descriptions += &format!("{} {description} ", preset.id());
    }
    if page.is_empty() {
        let sought = text::quoted(&words.join(" "));
        let known = descriptions.to_lowercase();
        let known = known.split(|c: char| !c.is_alphanumeric() && c != '-');
        let advice = match text::suggestion(&words.join(" "), known) {
            none if none.is_empty() => "; a problem file can state any other".into(),
            suggestion => suggestion,
        };
        return Err(Error::new(format!(
            "no built-in problem matches {sought}{advice}"
        )));
    }
    print(&page)
}
