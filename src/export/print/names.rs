//! Turns hints into names that are legal in both languages and hide nothing.

use std::collections::BTreeSet;

/// Keywords of any edition or standard, macros that compilers or headers define in lower case,
/// and what the printers write themselves.
const RESERVED: &str = "abstract alignas alignof and and_eq as asm assert async auto await become \
    bitand bitor bool box break case catch cdecl char char16_t char32_t char8_t class co_await \
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    contract_assert crate decltype default delete do double dyn dynamic_cast else enum environ \
    errno explicit export extern false far final float fn for friend gen goto i386 i64 if impl \
    import in inline int io let linux long loop macro main match math_errhandling mod module move \
    mut mutable namespace near new noexcept not not_eq nullptr operator or or_eq override pascal \
    priv private protected pub public ref register reinterpret_cast requires return self short \
    signed size_t sizeof static static_assert static_cast std stderr stdin stdout struct super \
    switch template this thread_local throw trait true try type typedef typeid typename typeof u64 \
    union unix unsafe unsigned unsized use using virtual void volatile wchar_t where while xor \
    xor_eq yield";

pub struct Names {
    reserved: BTreeSet<String>,
    /// Those in scope, innermost last.
    taken: Vec<String>,
}

impl Names {
    pub fn new(library: &BTreeSet<String>) -> Self {
        let library = library.iter().map(String::as_str);
        let reserved = library.chain(RESERVED.split_whitespace());
        Self {
            reserved: reserved.map(String::from).collect(),
            taken: Vec::new(),
        }
    }

    pub fn variable(&mut self, hint: &str) -> String {
        self.take(plain(hint).to_ascii_lowercase())
    }

    pub fn constant(&mut self, hint: &str) -> String {
        self.take(plain(hint).to_ascii_uppercase())
    }

    fn take(&mut self, stem: String) -> String {
        let mut name = stem.clone();
        for number in 2.. {
            if !self.reserved.contains(&name) && !self.taken.contains(&name) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        self.taken.push(name.clone());
        name
    }

    /// Marks the start of a block, for `leave`.
    pub fn enter(&self) -> usize {
        self.taken.len()
    }

    pub fn leave(&mut self, mark: usize) {
        self.taken.truncate(mark);
    }
}

/// Words of letters and digits, with one underscore between them.
fn plain(hint: &str) -> String {
    let words = hint
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true => name,
        false => format!("field{name}"),
    }
}
