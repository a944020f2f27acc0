// An export replaces these with the problem's own.
#define SPEAKS_KATTIS true
#define LAYOUT Layout::Lines
#define IGNORES_CASE false
#define BLANKS_ONLY false
#define SKIPS_MARK false
#define LAST_LINES LastLines::AsInLayout
#define HAS_TOLERANCE false
#define ABSOLUTE_ERROR 0
#define RELATIVE_ERROR 0
#define RELATIVE_TO_OUTPUT false
// End of settings.

// Compares an output with the expected one, by the settings above. It is C++14.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

using std::string;

enum class Layout { Exact, LineEnds, LineEndsAndTail, Lines, LineTokens, Tokens, UnorderedLines, UnorderedTokens };

enum class LastLines { AsInLayout, SameCount, NoFewerBreaks };

const Layout layout = LAYOUT;
const LastLines last_lines = LAST_LINES;
const char *const BLANKS = " \t\r\n";
const char *const SPACES = BLANKS_ONLY ? BLANKS : " \t\r\n\v\f";

std::FILE *binary_stdin() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    return stdin;
}

string read_all(std::FILE *file) {
    string text;
    static char buffer[1 << 16];
    while (size_t size = file ? std::fread(buffer, 1, sizeof buffer, file) : 0) text.append(buffer, size);
    if (!file || std::ferror(file)) {
        std::fputs("FAIL a file cannot be read\n", stderr);
        std::exit(3);
    }
    for (char &letter : text) {
        if (IGNORES_CASE && letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return text;
}

// Each line ends with a bare line feed.
string with_plain_line_ends(const string &text) {
    string plain;
    for (size_t at = 0; at < text.size(); at++) {
        if (text[at] != '\r' || text[at + 1] != '\n') plain += text[at];
    }
    if (!plain.empty() && plain.back() != '\n') plain += '\n';
    return plain;
}

string tokens_joined(const string &text, char separator) {
    string joined;
    for (size_t start = 0, end = 0; (start = text.find_first_not_of(SPACES, end)) != string::npos;) {
        end = std::min(text.find_first_of(SPACES, start), text.size());
        if (!joined.empty()) joined += separator;
        joined.append(text, start, end - start);
    }
    return joined;
}

// Without blanks at line ends, and without empty lines at the end.
string trimmed_lines(const string &text) {
    string trimmed;
    for (size_t start = 0, end; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        string line = text.substr(start, end - start);
        if (layout == Layout::LineTokens) line = tokens_joined(line, ' ');
        trimmed.append(line, 0, line.find_last_not_of(BLANKS) + 1) += '\n';
    }
    return trimmed.erase(trimmed.find_last_not_of('\n') + 1);
}

string sorted_lines(const string &text) {
    std::vector<string> lines;
    for (size_t start = 0, end; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
    }
    std::sort(lines.begin(), lines.end());
    string sorted;
    for (const string &line : lines) sorted += line + '\n';
    return sorted;
}

// Takes out every difference that the layout forgives.
string normalised(const string &text) {
    switch (layout) {
    case Layout::LineEnds:
    case Layout::LineEndsAndTail: return with_plain_line_ends(text);
    case Layout::Lines:
    case Layout::LineTokens: return trimmed_lines(text);
    case Layout::Tokens: return tokens_joined(text, ' ');
    case Layout::UnorderedLines: return sorted_lines(trimmed_lines(text));
    case Layout::UnorderedTokens: return sorted_lines(tokens_joined(text, '\n'));
    default: return text;
    }
}

// Only plain decimals count: no hexadecimal, infinity or NaN.
bool read_number(const string &token, double &value) {
    if (token.empty() || token.find_first_not_of("0123456789+-.eE") != string::npos) return false;
    char *end;
    value = std::strtod(token.c_str(), &end);
    return *end == '\0' && std::isfinite(value);
}

bool is_close(const string &expected_token, const string &actual_token) {
    double expected, actual;
    if (!HAS_TOLERANCE || !read_number(expected_token, expected) || !read_number(actual_token, actual)) return false;
    double error = std::fabs(expected - actual);
    return error <= ABSOLUTE_ERROR || error <= RELATIVE_ERROR * std::fabs(RELATIVE_TO_OUTPUT ? actual : expected);
}

// The next token, or else the next blank.
string next_piece(const string &text, size_t &at) {
    size_t start = at;
    at = std::min(std::max(text.find_first_of(BLANKS, start), start + 1), text.size());
    return text.substr(start, at - start);
}

string shown(const string &piece) {
    if (piece.empty()) return "the end";
    if (piece == "\n") return "a line break";
    string start = piece.substr(0, 40);
    for (char &letter : start) {
        if (letter < ' ' || letter > '~') letter = '?';
    }
    return "`" + start + "`";
}

// Empty if there is none.
string difference(string expected, const string &actual) {
    bool forgives_tail = layout == Layout::LineEndsAndTail;
    size_t size = expected.size();
    if (forgives_tail && (expected == "\n" || (size > 1 && expected.compare(size - 2, 2, "\n\n") == 0))) expected.pop_back();

    size_t in_expected = 0, in_actual = 0;
    while (in_expected < expected.size() || in_actual < actual.size()) {
        if (forgives_tail && in_expected == expected.size() && actual.find_first_not_of(SPACES, in_actual) == string::npos) break;
        string wanted = next_piece(expected, in_expected), found = next_piece(actual, in_actual);
        if (wanted != found && !is_close(wanted, found)) return "expected " + shown(wanted) + ", got " + shown(found);
    }
    return "";
}

// Removes the whitespace after the last token, or only its line breaks, and counts those.
size_t remove_tail(string &text) {
    size_t end = text.find_last_not_of(last_lines == LastLines::SameCount ? SPACES : "\r\n") + 1;
    size_t breaks = std::count(text.begin() + end, text.end(), '\n');
    bool has_open_line = last_lines == LastLines::SameCount && !text.empty() && text.back() != '\n';
    text.erase(end);
    return breaks + has_open_line;
}

bool last_lines_agree(string &expected, string &actual) {
    if (last_lines == LastLines::AsInLayout) return true;
    size_t wanted = remove_tail(expected), found = remove_tail(actual);
    return last_lines == LastLines::SameCount ? found == wanted : found >= wanted;
}

// Kattis: INPUT ANSWER FEEDBACK/, with the output on stdin. testlib: INPUT OUTPUT ANSWER.
int main(int count, char **arguments) {
    if (count < 4) return 3;
    string expected = read_all(std::fopen(arguments[SPEAKS_KATTIS ? 2 : 3], "rb"));
    string actual = read_all(SPEAKS_KATTIS ? binary_stdin() : std::fopen(arguments[2], "rb"));
    if (SKIPS_MARK && actual.compare(0, 3, "\xEF\xBB\xBF") == 0) actual.erase(0, 3);
    bool ends_alike = last_lines_agree(expected, actual);
    string fault = difference(normalised(expected), normalised(actual));
    if (fault.empty() && !ends_alike) fault = "the line breaks at the end differ";

    if (!SPEAKS_KATTIS) {
        std::fprintf(stderr, "%s %s\n", fault.empty() ? "ok" : "wrong answer", fault.c_str());
        return fault.empty() ? 0 : 1;
    }
    if (fault.empty()) return 42;
    if (std::FILE *message = std::fopen((string(arguments[3]) + "/judgemessage.txt").c_str(), "w")) {
        std::fprintf(message, "%s\n", fault.c_str());
        std::fclose(message);
    }
    return 43;
}
