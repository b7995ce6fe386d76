//! `grundy completions`, written from the tables of commands and options.

use super::command::{Command, Completion, Flag, Status};
use super::{Arguments, COMMANDS, print, solve};
use crate::base::text::{joined, quoted};
use crate::base::{Error, Result};
use crate::games::catalogue;
use crate::problem::presets;

pub static COMMAND: Command = Command {
    name: "completions",
    usage: "bash|zsh|fish",
    summary: "print a completion script for a shell",
    about: "Prints a script that completes commands, options, games and judge ids.",
    examples: &[
        "source <(grundy completions bash)",
        "grundy completions zsh > \"${fpath[1]}/_grundy\"",
        "grundy completions fish > ~/.config/fish/completions/grundy.fish",
    ],
    words: &[Completion::Choices(&["bash", "zsh", "fish"])],
    options: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    arguments.refuse_extra(arguments.words.get(1..).unwrap_or_default())?;
    let shell = arguments.words.first().map(|word| word.to_string_lossy());
    match shell.as_deref() {
        Some("bash") => print(&bash()),
        Some("zsh") => print(&zsh()),
        Some("fish") => print(&fish()),
        other => Err(Error::new(format!(
            "expected bash, zsh or fish, found {}",
            other.map_or("nothing".into(), quoted)
        ))),
    }
}

/// The words on offer, with spaces between them.
fn candidates(completions: &[Completion]) -> String {
    let words = |completion: &Completion| match completion {
        Completion::Files => Vec::new(),
        Completion::Games => catalogue::names().filter(|name| name.is_ascii()).collect(),
        Completion::Judges => presets::ALL.iter().map(presets::Preset::id).collect(),
        Completion::Commands => COMMANDS.iter().map(|command| command.name).collect(),
        Completion::Choices(choices) | Completion::Pairs(choices) => choices.to_vec(),
    };
    let whole = completions.iter().flat_map(|completion| {
        let words = words(completion).into_iter();
        words.flat_map(move |first| match completion {
            Completion::Pairs(seconds) => {
                seconds.iter().map(|it| format!("{first},{it}")).collect()
            }
            _ => vec![first.to_owned()],
        })
    });
    joined(whole, " ")
}

/// Each option that takes a value, once.
fn valued_flags() -> Vec<&'static Flag> {
    let mut flags: Vec<&Flag> = COMMANDS.iter().flat_map(|it| it.options).copied().collect();
    flags.retain(|flag| flag.value.is_some());
    flags.sort_by_key(|flag| flag.name);
    flags.dedup_by_key(|flag| flag.name);
    flags
}

/// Shell code, good for bash and zsh, that sets `offer` and `files` from `first`, `previous`,
/// `current` and `position`.
fn choose_offer() -> String {
    let offer = |completions: &[Completion]| {
        let files = if completions.contains(&Completion::Files) {
            "yes"
        } else {
            ""
        };
        format!("offer='{}' files={files}", candidates(completions))
    };
    let branch = |pattern: &str, command: &Command| {
        let flags = command
            .options
            .iter()
            .map(|flag| flag.name)
            .chain(["--help"]);
        format!(
            "        {pattern}) {} options='{}' ;;\n",
            offer(command.words),
            joined(flags, " ")
        )
    };
    let mut script = String::from("    local offer files options\n    case $first in\n");
    script.extend(COMMANDS.iter().map(|command| branch(command.name, command)));
    script += &branch("*", &solve::COMMAND);
    script += &format!(
        "    esac\n    \
         [[ $position == 1 ]] && offer=\"{} $offer\" options=\"$options --version\"\n    \
         [[ $current == -* ]] && offer=$options files=\n    \
         case $previous in\n",
        candidates(&[Completion::Commands])
    );
    for flag in valued_flags() {
        let pattern = joined(flag.spellings(), "|");
        script += &format!("        {pattern}) {} ;;\n", offer(flag.completes));
    }
    script + "    esac\n"
}

fn bash() -> String {
    format!(
        r#"_grundy() {{
    local position=$COMP_CWORD first= head= line
    local current=${{COMP_WORDS[position]}} previous=${{COMP_WORDS[position-1]}}
    ((position > 1)) && first=${{COMP_WORDS[1]}}
    # Unless told otherwise, bash splits --lang=cpp into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${{COMP_WORDS[position-2]}}
    elif [[ $current == -*=* ]]; then
        previous=${{current%%=*}} head=${{current%%=*}}= current=${{current#*=}}
    fi
{}    COMPREPLY=($(compgen -P "$head" -W "$offer" -- "$current"))
    if [[ $files ]]; then
        while IFS= read -r line; do COMPREPLY+=("$head$line"); done < <(compgen -f -- "$current")
    fi
}}
complete -o filenames -F _grundy grundy
"#,
        choose_offer()
    )
}

fn zsh() -> String {
    format!(
        r#"#compdef grundy
_grundy() {{
    local position=$((CURRENT - 1)) first=
    local current=${{words[CURRENT]}} previous=${{words[CURRENT-1]}}
    ((position > 1)) && first=${{words[2]}}
    if [[ $current == -*=* ]]; then
        previous=${{current%%=*}} current=${{current#*=}}
        compset -P 1 '*='
    fi
{}    compadd -- ${{=offer}}
    [[ -z $files ]] || _files
}}
if [[ ${{funcstack[1]}} == _grundy ]]; then _grundy "$@"; else compdef _grundy grundy; fi
"#,
        choose_offer()
    )
}

fn fish() -> String {
    let literal = |text: &str| format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"));
    let offer = |completions: &[Completion]| {
        let files = if completions.contains(&Completion::Files) {
            "-F"
        } else {
            "-f"
        };
        format!("{files} -a '{}'", candidates(completions))
    };
    let mut script = String::new();
    for command in COMMANDS {
        let (name, summary) = (command.name, literal(command.summary));
        script += &format!("complete -c grundy -n __fish_is_first_arg -a {name} -d {summary}\n");
        let condition = if name == solve::COMMAND.name {
            let others = COMMANDS
                .iter()
                .map(|it| it.name)
                .filter(|&other| other != name);
            format!("not __fish_seen_subcommand_from {}", joined(others, " "))
        } else {
            format!("__fish_seen_subcommand_from {name}")
        };
        let prefix = format!("complete -c grundy -n '{condition}'");
        script += &format!("{prefix} {}\n", offer(command.words));
        for flag in command.options {
            script += &format!("{prefix} -l {} -d {}", &flag.name[2..], literal(flag.help));
            script.extend(flag.short.map(|short| format!(" -s {}", &short[1..])));
            script.extend(flag.value.map(|_| format!(" -r {}", offer(flag.completes))));
            script.push('\n');
        }
    }
    script
        + "complete -c grundy -l help -d 'show help'\ncomplete -c grundy -l version -d 'show the version'\n"
}
