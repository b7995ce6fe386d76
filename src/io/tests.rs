//! The whole reader on seeded random input, cut at random read boundaries.

use std::io::{Cursor, Read};

use super::scan::Scanner;
use super::{Input, Output, Reader};
use crate::base::{Error, Random};

/// Hands out its bytes in reads of random size.
struct Trickle {
    bytes: Cursor<Vec<u8>>,
    largest: u64,
    random: Random,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let size = buffer
            .len()
            .min(self.random.between(1, self.largest) as usize);
        self.bytes.read(&mut buffer[..size])
    }
}

fn trickling<'a>(
    bytes: &[u8],
    scanner: Scanner,
    largest_read: u64,
    seed: u64,
    sink: &'a mut Vec<u8>,
) -> Reader<'a> {
    let input = Trickle {
        bytes: Cursor::new(bytes.into()),
        largest: largest_read,
        random: Random::new(seed),
    };
    Reader::with_scanner(Box::new(input), Output::new(sink), scanner)
}

/// Each number with its place, and then the error that stopped the reading, if one did.
fn transcript(bytes: &[u8], scanner: Scanner, largest_read: u64, seed: u64) -> Vec<String> {
    let mut sink = Vec::new();
    let mut reader = trickling(bytes, scanner, largest_read, seed, &mut sink);
    let mut lines = Vec::new();
    let mut read_all = || {
        while !reader.at_end()? {
            let number = reader.number("a number")?;
            lines.push(reader.locate(Error::new(number.to_string())).to_string());
        }
        Ok::<(), Error>(())
    };
    let error = read_all().err();
    lines.extend(error.map(|error| error.to_string()));
    lines
}

/// Numbers in every accepted form, and the transcript that they must give.
fn messy_numbers(random: &mut Random) -> (String, Vec<String>) {
    const LINE_ENDS: [&str; 5] = ["\n", "\r\n", "\r ", "# 1,000 -3 😀\n", "\t\r\n"];
    const GAPS: [&str; 10] = [
        " ",
        "\t",
        ", ",
        ";",
        "\u{a0}",
        "\u{3000}",
        " \u{200b}",
        "， ",
        " [",
        "] ",
    ];
    let (mut text, mut expected) = (String::new(), Vec::new());
    let (mut line, mut line_start) = (1, 0);
    let mess = *random.pick(&[0.01, 0.5]);
    for _ in 0..random.between(0, 600) {
        let value = random.bits() >> random.between(0, 63);
        let column = text[line_start..].chars().count() + 1;
        expected.push(format!("line {line}, column {column}: {value}"));
        let wide = |digit: u8| char::from_u32(0xfee0 + u32::from(digit)).unwrap();
        text += &match random.chance(mess).then(|| random.between(0, 3)) {
            None => value.to_string(),
            Some(0) => format!("+00{value}"),
            Some(1) => format!("{value}e0"),
            Some(2) => crate::base::text::grouped(value).replace(',', "_"),
            Some(_) => value.to_string().bytes().map(wide).collect(),
        };
        if random.chance(0.1) {
            text += *random.pick(&LINE_ENDS);
            line += 1;
            line_start = text.rfind(['\n', '\r']).unwrap() + 1;
        } else {
            text += if random.chance(mess) {
                *random.pick(&GAPS)
            } else {
                " "
            };
        }
    }
    (text, expected)
}

#[test]
fn every_form_gives_its_number_and_place_wherever_reads_end() {
    let mut random = Random::new(2);
    for seed in 0..150 {
        let (text, expected) = messy_numbers(&mut random);
        let marked = format!("\u{feff}{text}");
        let bytes: Vec<u8> = match seed % 5 {
            0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            2 => marked.into(),
            _ => text.into(),
        };
        for scanner in Scanner::available() {
            let largest_read = *random.pick(&[1, 7, 300, 20_000]);
            assert_eq!(transcript(&bytes, scanner, largest_read, seed), expected);
        }
    }
}

#[test]
fn random_bytes_read_the_same_with_every_scanner_and_any_cuts() {
    let mut random = Random::new(3);
    for seed in 0..300 {
        let mut bytes = messy_numbers(&mut random).0.into_bytes();
        for _ in 0..random.between(1, 3) {
            let at = random.between(0, bytes.len() as u64) as usize;
            let noise = [random.bits() as u8];
            let damage: [&[u8]; 6] = [
                &noise,
                &noise,
                b" 1,000 ",
                b",123",
                "\u{200b}".as_bytes(),
                b"\x1a",
            ];
            bytes.splice(at..at, random.pick(&damage).iter().copied());
        }
        // Single bytes never make a batch, so this is the careful tokenizer alone.
        let careful = transcript(&bytes, Scanner::Portable, 1, seed);
        for scanner in Scanner::available() {
            assert_eq!(
                transcript(&bytes, scanner, *random.pick(&[40, 20_000]), seed),
                careful
            );
        }
    }
}

/// Reads in a seeded mixture of ways, as a problem file does, and goes on after a refused number.
fn mixed_transcript(bytes: &[u8], scanner: Scanner, largest_read: u64, seed: u64) -> Vec<String> {
    let mut sink = Vec::new();
    let mut reader = trickling(bytes, scanner, largest_read, seed, &mut sink);
    let mut random = Random::new(seed);
    let read = |_| {
        let mut list = Vec::new();
        let read = match random.between(0, 9) {
            0 => reader.text("a text").map(String::from),
            1 => reader.word("a word").map(String::from),
            2 => reader
                .number_is_next()
                .and_then(|is_next| Ok(format!("{is_next} {}", reader.word("a word")?))),
            3 => (reader.signed_list(5, "a list", &mut list)).map(|()| format!("{list:?}")),
            4..7 => reader.signed("a number").map(|it| it.to_string()),
            _ => reader.number("a number").map(|it| it.to_string()),
        };
        let read = read.map_or_else(|error| error, Error::new);
        reader.locate(read).to_string()
    };
    (0..120).map(read).collect()
}

#[test]
fn commas_signs_and_words_read_in_batches_as_they_do_one_by_one() {
    const TOKENS: [&str; 14] = [
        "0",
        "7",
        "12",
        "100",
        "999",
        "1234",
        "-5",
        "-100",
        "+1",
        "-",
        "1e3",
        "ab",
        "x-1",
        "-9223372036854775808",
    ];
    const GAPS: [&str; 9] = [" ", "\n", ", ", ",", ",", " ,", ",,", " [", "] "];
    let mut random = Random::new(5);
    for seed in 0..1500 {
        let tokens = &TOKENS[..random.between(2, 14) as usize];
        let gaps = &GAPS[random.between(0, 2) as usize..random.between(3, 9) as usize];
        let pieces = (0..150).flat_map(|_| [*random.pick(tokens), *random.pick(gaps)]);
        let text = String::from_iter(pieces);
        let careful = mixed_transcript(text.as_bytes(), Scanner::Portable, 1, seed);
        for scanner in Scanner::available() {
            let largest_read = *random.pick(&[30, 20_000]);
            let batched = mixed_transcript(text.as_bytes(), scanner, largest_read, seed);
            assert_eq!(batched, careful, "{text:?}");
        }
    }
}

#[test]
fn a_token_longer_than_a_read_keeps_its_value_and_later_places() {
    let text = format!("\n {}7 8\n9", "0".repeat(600_000));
    let expected = [
        "line 2, column 2: 7",
        "line 2, column 600004: 8",
        "line 3, column 1: 9",
    ];
    for largest_read in [1000, 1 << 20] {
        assert_eq!(
            transcript(text.as_bytes(), Scanner::fastest(), largest_read, 4),
            expected
        );
    }
}
