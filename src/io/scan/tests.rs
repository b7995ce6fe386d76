//! Every scanner against the definition of a plain token, on seeded random text.

use std::ops::Range;

use super::{BATCH_BYTES, Batch, MARGIN, Scanner};
use crate::base::Random;

#[derive(Debug, PartialEq)]
struct Token {
    text: Vec<u8>,
    unsigned: Option<u64>,
    signed: Option<i64>,
}

fn by_definition(text: &[u8]) -> Vec<Token> {
    let mut pieces: Vec<&[u8]> = text.split(|byte| b" \t\r\n,".contains(byte)).collect();
    pieces.pop();
    let plain = |piece: &[u8]| {
        let is_plain = |byte: &u8| (33..128).contains(byte) && !b"#;[]".contains(byte);
        let written = str::from_utf8(piece).ok().filter(|it| !it.starts_with('+'));
        piece.iter().all(is_plain).then(|| Token {
            text: piece.into(),
            unsigned: written.and_then(|it| it.parse().ok()),
            signed: written.and_then(|it| it.parse().ok().filter(|&it| it != i64::MIN)),
        })
    };
    pieces
        .into_iter()
        .filter(|piece| !piece.is_empty())
        .map_while(plain)
        .collect()
}

fn assert_scans_by_definition(buffer: &[u8], text: Range<usize>) {
    let expected = by_definition(&buffer[text.clone()]);
    for scanner in Scanner::available() {
        let mut batch = Batch::empty();
        scanner.scan(buffer, text.clone(), &mut batch);
        let token = |(index, &value)| Token {
            text: buffer[batch.span(index, buffer)].into(),
            unsigned: (batch.next_word(index) != index).then_some(value),
            signed: batch.signed(index, 1).next(),
        };
        let tokens = Vec::from_iter(batch.values().iter().enumerate().map(token));
        assert_eq!(tokens, expected[..tokens.len()]);
        // It may stop early only before what could open a number like 1,000.
        if let Some(next) = expected.get(tokens.len()) {
            let mut rest = buffer[batch.end_of(tokens.len())..].iter();
            rest.find(|byte| !b" \t\r\n,".contains(byte));
            assert!(next.text.len() <= 4 && rest.nth(next.text.len() - 1) == Some(&b','));
        }
    }
}

/// Mostly plain, with its own longest number and share of words, so that every width is met.
fn random_text(random: &mut Random) -> Vec<u8> {
    const EDGES: [&str; 6] = [
        "18446744073709551615",
        "18440000000000000000",
        "18439999999999999999",
        "18446744073709551616",
        "18450000000000000000",
        "000018446744073709551615",
    ];
    let longest = *random.pick(&[1, 2, 7, 8, 9, 14, 15, 16, 17, 19]);
    let words = *random.pick(&[0.0, 0.0, 0.2, 0.9]);
    let oddities = *random.pick(&[0.0, 0.002, 0.05]);
    let negatives = *random.pick(&[0.0, 0.0, 0.5]);
    let spaces = [" ", "\n", "\t", "\r\n", ", ", ",", " \r\n\r\n"];
    let spaces = &spaces[..random.between(1, 7) as usize];
    let mut text = Vec::new();
    while text.len() < BATCH_BYTES + 4 * MARGIN {
        let alphabet: &[u8] = if random.chance(words) {
            b"az~!.+--0189"
        } else {
            b"0123456789"
        };
        text.extend(random.chance(negatives).then_some(b'-'));
        text.extend((0..random.between(1, longest)).map(|_| *random.pick(alphabet)));
        if random.chance(oddities) {
            match random.between(0, 2) {
                0 => text.push(random.bits() as u8),
                1 => text.extend(format!(" {}", random.pick(&EDGES)).bytes()),
                _ => text.extend((0..random.between(1, 300)).map(|_| *random.pick(b"  0"))),
            }
        }
        text.extend(random.pick(spaces).bytes());
    }
    text
}

#[test]
fn scanners_take_exactly_the_plain_tokens() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let buffer = random_text(&mut random);
        let start = MARGIN + random.between(0, 64) as usize;
        let length = *random.pick(&[3, 64, 200, BATCH_BYTES as u64]);
        let text = start..start + random.between(length.saturating_sub(70), length) as usize;
        assert_scans_by_definition(&buffer, text);
    }
}

#[test]
fn every_byte_is_classed_alike_at_every_offset() {
    for byte in 0..=u8::MAX {
        for offset in 0..130 {
            let mut buffer = b"12 ab -3 ".repeat(60);
            buffer[MARGIN + offset] = byte;
            assert_scans_by_definition(&buffer, MARGIN..MARGIN + 192);
        }
    }
}

#[test]
fn batches_scanned_ahead_give_the_same_tokens_from_any_gap() {
    let mut random = Random::new(2);
    let (scanner, margin) = (Scanner::fastest(), " ".repeat(MARGIN));
    let numbers = (0..5000).map(|_| random.bits() >> random.between(0, 30));
    let buffer = format!(
        "{margin}{} {margin}",
        crate::base::text::joined(numbers, " ")
    )
    .into_bytes();
    let end = buffer.len() - MARGIN;
    let mut ahead = super::Scanned::default();
    for round in 0..100 {
        let patience = std::cell::Cell::new(random.between(0, 20));
        ahead.clear();
        ahead.fill(scanner, &buffer, MARGIN + round..end, || {
            patience.replace(patience.get().saturating_sub(1)) > 0
        });
        let skipped = random.between(0, 1) * random.between(0, 20_000);
        let mut start = (MARGIN - 1 + skipped as usize..)
            .find(|&at| buffer[at] == b' ')
            .unwrap()
            .max(MARGIN);
        let expected = by_definition(&buffer[start..end])
            .into_iter()
            .filter_map(|token| token.unsigned);
        let (mut batch, mut values) = (Batch::empty(), Vec::new());
        while start + 1 < end {
            ahead.take_or_scan(scanner, &buffer, start..end, &mut batch);
            assert!(batch.length() > 0);
            start += batch.length();
            values.extend_from_slice(batch.values());
        }
        assert!(values.into_iter().eq(expected));
    }
}
