//: Io
/// Buffered standard input and output.
struct Io { input: Vec<u8>, at: usize, output: std::io::BufWriter<std::io::Stdout> }

//: open_io needs Io
fn open_io() -> Io {
    std::panic::set_hook(Box::new(|_| eprintln!("The input is malformed, or past the limits that this program was written for.")));
    Io { input: Vec::new(), at: 0, output: std::io::BufWriter::with_capacity(1 << 16, std::io::stdout()) }
}

//: peek needs open_io std::io::Read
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
        assert!(self.input[self.at] != 0 || self.at + 1 == self.input.len());
        self.input[self.at]
    }
}

//: skip_comment needs peek
impl Io {
    /// A spreadsheet's error cell is no comment.
    fn skip_comment(&mut self) {
        let cell = self.input[self.at..].split(|&byte| byte <= b' ' || byte == b',').next();
        let errors = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #FIELD! #ERROR! #GETTING_DATA";
        assert!(errors.split(' ').all(|error| cell != Some(error.as_bytes())));
        while !b"\r\n\0".contains(&self.peek()) {
            self.at += 1;
        }
    }
}

//: number_follows needs peek skip_comment
impl Io {
    /// Skips blanks and # comments.
    fn number_follows(&mut self) -> bool {
        loop {
            match self.peek() {
                b'#' => self.skip_comment(),
                1..=b' ' | b',' | 127..=255 => self.at += 1,
                byte => return byte.is_ascii_digit() || byte == b'-',
            }
        }
    }
}

//: stop needs peek std::io::Write
impl Io {
    /// Ends the run where the input does, and fails at what is no number.
    fn stop(&mut self) -> ! {
        self.output.flush().unwrap();
        assert!(self.peek() == 0);
        std::process::exit(0)
    }
}

//: read_u64 needs number_follows stop
impl Io {
    #[inline(always)]
    fn read_u64(&mut self) -> u64 {
        if !self.input.get(self.at).map_or(false, u8::is_ascii_digit) && (!self.number_follows() || self.peek() == b'-') {
            self.stop();
        }
        let (mut number, mut at) = (u64::from(self.input[self.at] - b'0'), self.at + 1);
        let mut digit = u64::from(self.input[at]).wrapping_sub(48);
        while digit < 10 {
            number = number * 10 + digit;
            at += 1;
            digit = u64::from(self.input[at]).wrapping_sub(48);
        }
        self.at = at + 1;
        if self.input[at] > b' ' {
            self.at = at;
            if (b'-'..=b'~').contains(&self.input[at]) { self.stop() }
        }
        number
    }
}

//: read_i64 needs read_u64
impl Io {
    #[inline(always)]
    fn read_i64(&mut self) -> i64 {
        std::convert::TryInto::try_into(self.read_u64()).unwrap()
    }
}

//: read_u64s needs read_u64
impl Io {
    fn read_u64s(&mut self, count: i64, list: &mut Vec<u64>) {
        list.clear();
        for _ in 0..count {
            list.push(self.read_u64());
        }
    }
}

//: read_i64s needs read_i64
impl Io {
    fn read_i64s(&mut self, count: i64, list: &mut Vec<i64>) {
        list.clear();
        for _ in 0..count {
            list.push(self.read_i64());
        }
    }
}

//: read_signed needs read_u64
impl Io {
    fn read_signed(&mut self) -> i64 {
        let is_negative = self.number_follows() && self.peek() == b'-';
        self.at += is_negative as usize;
        assert!(!is_negative || self.peek().is_ascii_digit());
        let number = i128::from(self.read_u64());
        std::convert::TryInto::try_into(if is_negative { -number } else { number }).unwrap()
    }
}

//: read_signeds needs read_signed
impl Io {
    fn read_signeds(&mut self, count: i64, list: &mut Vec<i64>) {
        *list = (0..count).map(|_| self.read_signed()).collect();
    }
}

//: terminator_follows needs read_u64 read_text
impl Io {
    /// Whether these numbers come next, each as a word where it `is_word`. If not, those that did are put back.
    fn terminator_follows(&mut self, terminator: &[u64], is_word: &[bool]) -> bool {
        let mut taken = String::new();
        for (expected, &is_word) in terminator.iter().zip(is_word) {
            let token = if is_word { self.read_text() } else { self.read_u64().to_string() };
            taken += &format!("{} ", token);
            if token != expected.to_string() {
                let start = self.at.saturating_sub(taken.len());
                self.input.splice(start..self.at, taken.bytes());
                self.at = start;
                return false;
            }
        }
        true
    }
}

//: word_follows needs peek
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

//: read_text needs word_follows stop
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

//: read_word needs read_text
impl Io {
    /// Reads the codes of a word's characters.
    fn read_word(&mut self, codes: &mut Vec<i64>) {
        *codes = self.read_text().chars().map(|code| code as i64).collect();
    }
}

//: name_follows needs word_follows skip_comment
impl Io {
    /// Skips white space and # comments.
    fn name_follows(&mut self) -> bool {
        while self.word_follows() && self.peek() == b'#' {
            self.skip_comment();
        }
        self.peek() != 0
    }
}

//: count_follows needs name_follows
impl Io {
    fn count_follows(&mut self) -> bool {
        self.name_follows() && self.peek().is_ascii_digit()
    }
}

//: read_name needs name_follows read_text
impl Io {
    /// Names ignore case, and _ equals -.
    fn read_name(&mut self) -> String {
        self.name_follows();
        self.read_text().to_ascii_lowercase().replace('_', "-").replace('\u{e8}', "e")
    }
}

//: write_text needs open_io std::io::Write
impl Io {
    #[inline(always)]
    fn write_text(&mut self, text: &str) {
        self.output.write_all(text.as_bytes()).unwrap();
    }
}

//: write_word needs write_text
impl Io {
    fn write_word(&mut self, codes: &[i64]) {
        let word: String = codes.iter().filter_map(|&code| char::from_u32(code as u32)).collect();
        self.write_text(&word);
    }
}

//: write_u64 needs open_io std::io::Write
impl Io {
    fn write_u64(&mut self, number: u64) {
        write!(self.output, "{}", number).unwrap();
    }
}

//: write_i64 needs write_text write_u64
impl Io {
    fn write_i64(&mut self, number: i64) {
        if number < 0 {
            self.write_text("-");
        }
        self.write_u64(number.unsigned_abs());
    }
}

offers!(open_io, Io::read_u64s, Io::read_i64s, Io::read_signeds, Io::terminator_follows, Io::read_word);
offers!(Io::count_follows, Io::read_name, Io::write_word, Io::write_i64);
