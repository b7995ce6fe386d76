//! A person's turn.

use super::contest::Presented;
use super::strategy::{Choice, Situation, Strategy};
use crate::base::{ErrorKind, Result};

pub const COMMANDS: &str = "You can also type hint, undo or quit.";

pub struct Human;

impl<C: Presented> Strategy<C> for Human {
    fn choose(&self, situation: &mut Situation<C>) -> Result<Choice<C::Turn>> {
        let (record, moves) = (situation.record, situation.moves);
        let form = C::form(record, moves);
        let prompt = format!("{}, {form}?", situation.seat);
        while let Some(line) = situation.console.ask(&prompt)? {
            if line == "moves"
                && let menu @ [_, ..] = &C::menu(record, moves)[..]
            {
                menu.iter()
                    .try_for_each(|line| situation.console.say(line))?;
                continue;
            }
            let remarks = match line.as_str() {
                "quit" | "q" | "exit" | "退出" => break,
                "undo" | "u" | "悔棋" | "撤销" => return Ok(Choice::Undo),
                "help" | "?" | "帮助" => help(record.rules.title(), &form),
                "hint" | "h" | "提示" => match C::hint(record, moves) {
                    Err(error) if error.kind() == ErrorKind::Limit => {
                        vec![format!("There is no hint: {error}.")]
                    }
                    hint => hint?,
                },
                _ => match C::read(record, moves, &line) {
                    Ok(turn) => return Ok(Choice::Play(turn)),
                    Err(complaint) => vec![complaint],
                },
            };
            situation.console.remark(remarks)?;
        }
        Ok(Choice::Quit)
    }
}

fn help(title: &str, form: &str) -> Vec<String> {
    vec![
        format!("To move, type {form}."),
        "hint shows a best move, undo takes yours back, and quit leaves.".into(),
        title.into(),
    ]
}
