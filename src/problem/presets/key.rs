//! What is left of an id once case and punctuation are ignored. The build script sorts by it.

pub fn key(id: &str) -> String {
    let letters = id.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
