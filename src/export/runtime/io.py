#: report needs <sys>
def report(*_):
    print("The input is malformed, or past the limits that this program was written for.", file=sys.stderr)

sys.excepthook = report

#: utf8_output needs <sys>
sys.stdout.reconfigure(encoding="utf-8")

#: word_of = "".join(map(chr, {0})) needs utf8_output

#: lines needs <sys>
lines = iter(sys.stdin.buffer.read().replace(b"\xef\xbb\xbf", b" ").replace(b"\x1a", b" ").splitlines())
tokens = []  # what is left of the present line, last first

#: word_follows needs lines
def word_follows():
    if not tokens:
        tokens.extend(reversed(next((line for line in lines if line.strip()), b"").split()))
    return len(tokens) > 0

#: skip_comment needs lines
# A spreadsheet's error cell is no comment.
def skip_comment(start):
    errors = b"N/A DIV/0! VALUE! REF! NAME? NUM! NULL! SPILL! CALC! FIELD! ERROR! GETTING_DATA"
    assert start.split(b",")[0] not in errors.split()
    tokens.clear()

#: number_follows needs word_follows skip_comment <re>
# Skips commas, what is not ASCII, and # comments.
def number_follows():
    while word_follows() and not tokens[-1].isdigit():
        word, sign, comment = tokens.pop().partition(b"#")
        if sign:
            skip_comment(comment)
        parts = re.findall(rb"[\0!-+\--~]+", word)
        tokens.extend(reversed(parts))
        if parts:
            return parts[0][0] in b"\0-0123456789"
    return len(tokens) > 0

#: read_u64 needs number_follows <sys>
# Ends the run where the input does.
def read_u64():
    if not (tokens and tokens[-1].isdigit()):
        if not number_follows() and not tokens:
            sys.exit()
        assert tokens[-1].isdigit()
    return int(tokens.pop())

#: read_i64 needs read_u64
def read_i64():
    number = read_u64()
    assert number < 2**63
    return number

#: read_signed needs read_i64 fits
def read_signed():
    if number_follows() and tokens[-1][:1] == b"-" and tokens[-1][1:].isdigit():
        return fits(int(tokens.pop()))
    return read_i64()

#: terminator_follows needs read_u64 read_text
# Whether these numbers come next, each as a word where it is_word. If not, those that did are put back.
def terminator_follows(terminator, is_word):
    taken = []
    for expected, as_word in zip(terminator, is_word):
        taken.append(read_text() if as_word else str(read_u64()))
        if taken[-1] != str(expected):
            tokens.extend(token.encode() for token in reversed(taken))
            return False
    return True

#: read_text needs word_follows <sys>
def read_text():
    if not word_follows():
        sys.exit()
    return tokens.pop().decode()

#: name_follows needs word_follows skip_comment
# Skips # comments.
def name_follows():
    while word_follows() and tokens[-1].startswith(b"#"):
        skip_comment(tokens[-1][1:])
    return len(tokens) > 0

#: count_follows needs name_follows
def count_follows():
    return name_follows() and tokens[-1][:1].isdigit()

#: read_name needs name_follows read_text
# Names ignore case, and _ equals -.
def read_name():
    name_follows()
    return read_text().lower().replace("_", "-").replace("\xe8", "e")
