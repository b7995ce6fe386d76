//: require needs <cstdio> <cstdlib>
inline void require(bool condition) {
    if (condition) return;
    std::fputs("The input is malformed, or past the limits that this program was written for.\n", stderr);
    std::exit(1);
}

//: Io needs <cstdio> <string>
// Buffered standard input and output.
struct Io {
    std::string input;
    const char* at;
    char output[1 << 16];
    size_t written;
    Io() : at(input.c_str()), written(0) {}
    void flush() { std::fwrite(output, 1, written, stdout); written = 0; }
    ~Io() { flush(); }
} io;

//: peek needs Io require
// The next byte, or 0 at the end. The buffer never ends inside a word.
int peek() {
    if (io.at == io.input.c_str() + io.input.size()) {
        io.input.resize(1 << 16);
        io.input.resize(std::fread(&io.input[0], 1, 1 << 16, stdin));
        for (int byte = '!'; byte > ' ' && (byte = std::getchar()) != EOF;) io.input += char(byte);
        io.at = io.input.c_str();
    }
    require(*io.at != 0 || io.at == io.input.c_str() + io.input.size());
    return *io.at & 255;
}

//: skip_comment needs peek <cstring>
// A spreadsheet's error cell is no comment.
void skip_comment() {
    std::string cell(io.at, std::strcspn(io.at, ", \t\r\n"));
    const char* errors = " #N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #FIELD! #ERROR! #GETTING_DATA ";
    require(!std::strstr(errors, (" " + cell + " ").c_str()));
    while (peek() != '\n' && peek() != '\r' && peek() != 0) io.at++;
}

//: is_digit
inline bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }

//: number_follows needs peek is_digit skip_comment
// Skips blanks and # comments.
bool number_follows() {
    for (;;) {
        int byte = peek();
        if (byte == '#') skip_comment();
        else if (byte != 0 && (byte <= ' ' || byte == ',' || byte > '~')) io.at++;
        else return is_digit(byte) || byte == '-';
    }
}

//: stop needs peek require
// Ends the run where the input does, and fails at what is no number.
void stop() { require(peek() == 0); std::exit(0); }

//: read_u64 needs number_follows stop
inline u64 read_u64() {
    if (!is_digit(*io.at) && (!number_follows() || *io.at == '-')) stop();
    const char* at = io.at;
    u64 number = *at++ - '0';
    for (unsigned digit; (digit = *at - '0') < 10; at++) number = number * 10 + digit;
    io.at = at + 1;
    if (unsigned(*at - 1) < ' ') return number;  // white space, and not the end
    io.at = at;
    if (*at > ',' && *at < 127) stop();
    return number;
}

//: read_i64 needs read_u64
inline i64 read_i64() { u64 number = read_u64(); require(number >> 63 == 0); return i64(number); }

//: read_u64s needs read_u64 <vector>
inline void read_u64s(i64 count, std::vector<u64>& list) {
    for (list.clear(); count > 0; count--) list.push_back(read_u64());
}

//: read_i64s needs read_i64 <vector>
void read_i64s(i64 count, std::vector<i64>& list) {
    for (list.clear(); count > 0; count--) list.push_back(read_i64());
}

//: read_signed needs read_u64
i64 read_signed() {
    bool is_negative = number_follows() && *io.at == '-';
    require(!is_negative || is_digit(*++io.at));
    u64 number = read_u64();
    require(number < (u64(1) << 63) + is_negative);
    return i64(is_negative ? 0 - number : number);
}

//: read_signeds needs read_signed <vector>
void read_signeds(i64 count, std::vector<i64>& list) {
    for (list.clear(); count > 0; count--) list.push_back(read_signed());
}

//: decimal needs <string>
std::string decimal(u64 number) {
    char digits[20], *first = digits + 20;
    do *--first = char('0' + number % 10);
    while (number /= 10);
    return std::string(first, digits + 20);
}

//: terminator_follows needs read_u64 read_text decimal <algorithm> <vector>
// Whether these numbers come next, each as a word where it is_word. If not, those that did are put back.
bool terminator_follows(const std::vector<u64>& terminator, const std::vector<bool>& is_word) {
    std::string taken;
    for (size_t i = 0; i < terminator.size(); i++) {
        std::string token = is_word[i] ? read_text() : decimal(read_u64());
        taken += token + " ";
        if (token == decimal(terminator[i])) continue;
        size_t at = io.at - io.input.c_str(), room = std::min(at, taken.size());
        io.input.replace(at - room, room, taken);
        io.at = io.input.c_str() + at - room;
        return false;
    }
    return true;
}

//: word_follows needs peek <cstring>
// Skips white space, and a byte order mark.
bool word_follows() {
    while (peek() != 0) {
        if (std::strncmp(io.at, "\357\273\277", 3) == 0) io.at += 3;
        else if (peek() <= ' ') io.at++;
        else return true;
    }
    return false;
}

//: read_text needs word_follows stop
std::string read_text() {
    if (!word_follows()) stop();
    std::string text;
    for (; peek() > ' '; io.at++) text += char(peek());
    return text;
}

//: read_word needs read_text <vector>
// Reads the codes of a word's characters.
void read_word(std::vector<i64>& codes) {
    std::string text = read_text();
    codes.clear();
    for (size_t i = 0; i < text.size(); i++) {
        int byte = text[i] & 255;
        if (byte >> 6 == 2 && i > 0) codes.back() = codes.back() << 6 | (byte & 63);
        else codes.push_back(byte & (byte < 128 ? 127 : byte < 224 ? 31 : byte < 240 ? 15 : 7));
    }
}

//: name_follows needs word_follows skip_comment
// Skips white space and # comments.
bool name_follows() {
    while (word_follows() && peek() == '#') skip_comment();
    return peek() != 0;
}

//: count_follows needs name_follows is_digit
bool count_follows() { return name_follows() && is_digit(peek()); }

//: read_name needs name_follows read_text
// Names ignore case, and _ equals -.
std::string read_name() {
    name_follows();
    std::string name = read_text();
    for (size_t i = 0; i < name.size(); i++) {
        if (name[i] >= 'A' && name[i] <= 'Z') name[i] = char(name[i] - 'A' + 'a');
        if (name[i] == '_') name[i] = '-';
        if (name.compare(i, 2, "\303\250") == 0) name.replace(i, 2, "e");
    }
    return name;
}

//: write_text needs Io <cstring>
inline void write_text(const char* text) {
    size_t length = std::strlen(text);
    if (io.written + length > sizeof io.output) io.flush();
    std::memcpy(io.output + io.written, text, length);
    io.written += length;
}

//: write_either needs Io <cstring>
// Both texts are copied, since a branch on a verdict cannot be foreseen.
template <size_t A, size_t B>
inline void write_either(bool is_first, const char (&a)[A], const char (&b)[B]) {
    if (io.written + A + B > sizeof io.output) io.flush();
    std::memcpy(io.output + io.written, a, A);
    std::memcpy(io.output + io.written + is_first * (A - 1), b, B);
    io.written += B - 1 + is_first * (A - B);
}

//: write_word needs write_text <vector>
// Writes the characters with these codes, in UTF-8.
void write_word(const std::vector<i64>& codes) {
    for (size_t i = 0; i < codes.size(); i++) {
        int more = (codes[i] > 0x7f) + (codes[i] > 0x7ff) + (codes[i] > 0xffff);
        std::string text(1, char((more ? 0xff80 >> more : 0) | codes[i] >> 6 * more));
        while (more--) text += char(0x80 | (codes[i] >> 6 * more & 63));
        write_text(text.c_str());
    }
}

//: write_u64 needs write_text decimal
void write_u64(u64 number) { write_text(decimal(number).c_str()); }

//: write_i64 needs write_u64
void write_i64(i64 number) {
    if (number < 0) write_text("-");
    write_u64(number < 0 ? 0 - u64(number) : u64(number));
}
