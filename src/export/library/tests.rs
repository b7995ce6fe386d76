use super::*;

fn libraries() -> impl Iterator<Item = Library> {
    let targets = [Language::Rust, Language::Cpp, Language::Python]
        .map(|language| [false, true].map(|is_short| Target { language, is_short }));
    targets.into_iter().flatten().map(Library::new)
}

#[test]
fn every_portable_function_can_be_read_and_calls_only_what_there_is() {
    for library in libraries() {
        for (name, source) in &library.portable {
            let mut function = parse::function(source, &library);
            crate::export::ir::Stmt::rewrite(&mut function.functions[0].body, &mut |expr| {
                if let Expr::Call(callee, _) = expr {
                    // Python's lists have no room to reserve, so `tidy` drops that call.
                    let is_dropped =
                        callee == "reserve" && library.target.language == Language::Python;
                    assert!(
                        library.has(callee) || is_dropped,
                        "{name} calls {callee}, which {:?} lacks",
                        library.target
                    );
                }
            });
        }
    }
}

#[test]
fn every_need_is_in_the_library_or_is_an_import() {
    for library in libraries() {
        for snippet in &library.snippets {
            for need in snippet.piece(false).needs {
                let is_import = need.contains(['<', ':', '.']);
                assert!(
                    is_import || library.has(&need),
                    "{} needs {need}",
                    snippet.name
                );
            }
        }
    }
}

#[test]
fn every_game_has_its_kernel_in_every_language() {
    for library in libraries() {
        let mut kernels = catalogue::GAMES
            .iter()
            .filter_map(|entry| entry.kernel.function);
        assert_eq!(kernels.find(|name| !library.has(name)), None);
    }
}

impl Library {
    fn has(&self, name: &str) -> bool {
        self.snippet(name).is_some() || self.portable.contains_key(name)
    }
}
