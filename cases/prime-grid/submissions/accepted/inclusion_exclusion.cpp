// Lists by backtracking. Counts by choosing the four edge cells, which leaves the centre and the
// corners independent apart from repeats; inclusion and exclusion removes those.
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace {

int n;
std::string mode;
std::array<bool, 513> composite;

void read_input() {
    for (int c; (c = std::getchar()) != EOF;) {
        if (std::isdigit(c)) n = 10 * n + (c - '0');
        if (std::isalpha(c)) mode += static_cast<char>(std::tolower(c));
    }
}

std::array<int, 9> grid;
std::array<bool, 257> used;
bool printed;

void list_from(int at) {
    if (at == 9) {
        if (printed) std::putchar('\n');
        printed = true;
        for (int i = 0; i < 9; i++) std::printf("%*d%s", n < 100 ? 3 : 4, grid[i], i % 3 == 2 ? "\n" : "");
        return;
    }
    for (int value = 1; value <= n && !(printed && mode == "first"); value++) {
        const bool clashes = (at % 3 > 0 && composite[value + grid[at - 1]]) ||
                             (at >= 3 && composite[value + grid[at - 3]]);
        if (clashes || used[value]) continue;
        grid[at] = value;
        used[value] = true;
        list_from(at + 1);
        used[value] = false;
    }
}

using Count = std::int64_t;

// A set of numbers of one parity.
struct Set {
    std::uint64_t low = 0, high = 0;
    Set operator&(Set other) const { return {low & other.low, high & other.high}; }
    Count size() const { return __builtin_popcountll(low) + __builtin_popcountll(high); }
};

// Corners p, q, r, s go round the grid. Each argument counts the numbers that fit the corners it
// names, and `all` those that fit two opposite corners, and hence all four.
inline Count different_corners(Count p, Count q, Count r, Count s, Count pq, Count qr, Count rs,
                               Count sp, Count all) {
    return (p * q - pq) * (r * s - rs) - qr * s * p - sp * q * r + qr * sp +
           all * (all - p * r - q * s + 2 * (p + q + r + s) - 6);
}

Count count_with_edges_from(int smallest) {
    std::vector<Set> partners;
    for (int edge = smallest; edge <= n; edge += 2) {
        Set set;
        for (int other = 3 - smallest, bit = 0; other <= n; other += 2, bit++)
            if (!composite[edge + other]) (bit < 64 ? set.low : set.high) |= 1ULL << bit % 64;
        partners.push_back(set);
    }

    // The common partners of two or three edges, less the one that the centre takes.
    const int m = static_cast<int>(partners.size());
    static std::int8_t spare[128][128][128];
    for (int a = 0; a < m; a++)
        for (int b = 0; b <= a; b++)
            for (int c = 0; c <= b; c++)
                spare[a][b][c] = static_cast<std::int8_t>((partners[a] & partners[b] & partners[c]).size() - 1);

    Count total = 0;
    for (int a = 0; a < m; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) {
                const Set common = partners[a] & partners[b] & partners[c];
                const Count ab = spare[a][a][b], ac = spare[a][a][c], bc = spare[b][b][c];
                const Count abc = spare[a][b][c];
                for (int d = 0; d < c; d++) {
                    const Count centres = (common & partners[d]).size(), all = centres - 1;
                    const Count ad = spare[a][a][d], bd = spare[b][b][d], cd = spare[c][c][d];
                    const Count abd = spare[a][b][d], acd = spare[a][c][d], bcd = spare[b][c][d];
                    total += centres * (different_corners(ab, bc, cd, ad, abc, bcd, acd, abd, all) +
                                        different_corners(ab, bd, cd, ac, abd, bcd, acd, abc, all) +
                                        different_corners(ac, bc, bd, ad, abc, bcd, abd, acd, all));
                }
            }
    return 8 * total;
}

}  // namespace

int main() {
    read_input();
    for (int factor = 2; factor <= n; factor++)
        for (int sum = 2 * factor; sum <= 2 * n; sum += factor) composite[sum] = true;

    if (mode == "count") {
        std::puts(std::to_string(count_with_edges_from(1) + count_with_edges_from(2)).c_str());
        return 0;
    }
    list_from(0);
    if (!printed) std::puts("No Solution");
}
