/// Buffered standard input and output.
struct Io { input: Vec<u8>, at: usize, output: std::io::BufWriter<std::io::Stdout> }

fn open_io() -> Io {
    Io { input: Vec::new(), at: 0, output: std::io::BufWriter::with_capacity(1 << 16, std::io::stdout()) }
}

impl Io {
    /// The next byte, or 0 at the end. The buffer never ends inside a word.
    fn peek(&mut self) -> u8 {
        if self.at == self.input.len() {
            self.at = 0;
            self.input.clear();
            std::io::stdin().take(1 << 16).read_to_end(&mut self.input).unwrap();
            while self.input.last().map_or(true, |&byte| byte > b' ') {
                self.input.push(std::io::stdin().bytes().next().map_or(0, Result::unwrap));
            }
        }
        self.input[self.at]
    }
}

impl Io {
    /// Skips blanks and # comments.
    fn number_follows(&mut self) -> bool {
        let mut comment = false;
        loop {
            let byte = self.peek();
            comment = byte == b'#' || comment && byte != b'\n';
            if byte == 0 || !comment && byte.is_ascii_graphic() && byte != b',' {
                return byte.is_ascii_digit();
            }
            self.at += 1;
        }
    }
}

impl Io {
    /// Ends the run where the input does, or with status 1 at what is no number.
    fn stop(&mut self) -> ! {
        self.output.flush().unwrap();
        std::process::exit((self.peek() != 0) as i32)
    }
}

impl Io {
    #[inline(always)]
    fn read_u64(&mut self) -> u64 {
        if !self.input.get(self.at).map_or(false, u8::is_ascii_digit) && !self.number_follows() {
            self.stop();
        }
        let (mut number, mut at) = (u64::from(self.input[self.at] - b'0'), self.at + 1);
        while self.input[at].is_ascii_digit() {
            number = number * 10 + u64::from(self.input[at] - b'0');
            at += 1;
        }
        self.at = at + (self.input[at] <= b' ') as usize;
        if (b'-'..=b'~').contains(&self.input[at]) { self.stop() } else { number }
    }
}

impl Io {
    #[inline(always)]
    fn read_i64(&mut self) -> i64 {
        std::convert::TryInto::try_into(self.read_u64()).unwrap()
    }
}

impl Io {
    fn read_u64s(&mut self, count: i64, list: &mut Vec<u64>) {
        list.clear();
        for _ in 0..count {
            list.push(self.read_u64());
        }
    }
}

impl Io {
    fn read_i64s(&mut self, count: i64, list: &mut Vec<i64>) {
        list.clear();
        for _ in 0..count {
            list.push(self.read_i64());
        }
    }
}

impl Io {
    /// Whether these numbers come next. If not, those that did are put back.
    fn terminator_follows(&mut self, terminator: &[u64]) -> bool {
        let mut taken = String::new();
        for &expected in terminator {
            let number = self.read_u64();
            taken += &format!("{} ", number);
            if number != expected {
                let start = self.at.saturating_sub(taken.len());
                self.input.splice(start..self.at, taken.bytes());
                self.at = start;
                return false;
            }
        }
        true
    }
}

impl Io {
    /// Skips white space, and a byte order mark.
    fn word_follows(&mut self) -> bool {
        while self.peek() != 0 {
            if self.input[self.at..].starts_with(b"\xef\xbb\xbf") {
                self.at += 3;
            } else if self.peek() <= b' ' {
                self.at += 1;
            } else {
                return true;
            }
        }
        false
    }
}

impl Io {
    fn read_text(&mut self) -> String {
        if !self.word_follows() {
            self.stop();
        }
        let mut bytes = Vec::new();
        while self.peek() > b' ' {
            bytes.push(self.peek());
            self.at += 1;
        }
        String::from_utf8(bytes).unwrap()
    }
}

impl Io {
    /// Reads the codes of a word's characters.
    fn read_word(&mut self, codes: &mut Vec<i64>) {
        *codes = self.read_text().chars().map(|code| code as i64).collect();
    }
}

impl Io {
    /// Skips white space and # comments.
    fn name_follows(&mut self) -> bool {
        while self.word_follows() && self.peek() == b'#' {
            while self.peek() != b'\n' && self.peek() != 0 {
                self.at += 1;
            }
        }
        self.peek() != 0
    }
}

impl Io {
    fn count_follows(&mut self) -> bool {
        self.name_follows() && self.peek().is_ascii_digit()
    }
}

impl Io {
    /// Names ignore case, and _ equals -.
    fn read_name(&mut self) -> String {
        self.name_follows();
        self.read_text().to_ascii_lowercase().replace('_', "-").replace('\u{e8}', "e")
    }
}

impl Io {
    fn write_text(&mut self, text: &str) {
        self.output.write_all(text.as_bytes()).unwrap();
    }
}

impl Io {
    fn write_word(&mut self, codes: &[i64]) {
        let word: String = codes.iter().filter_map(|&code| char::from_u32(code as u32)).collect();
        self.write_text(&word);
    }
}

impl Io {
    fn write_u64(&mut self, number: u64) {
        write!(self.output, "{}", number).unwrap();
    }
}

impl Io {
    fn write_i64(&mut self, number: i64) {
        if number < 0 {
            self.write_text("-");
        }
        self.write_u64(number.unsigned_abs());
    }
}
