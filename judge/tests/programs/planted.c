/* Small problems with typical bugs, for testing the shrinker. The program's own name says what it is:
 *   KIND.generator SEED SIZE    an input of at least 30 elements, whatever the size
 *   KIND.validator              exits with 0 if stdin is valid
 *   KIND.right, KIND.BUG        a solution */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST = 400 };
static const char *kind, *role;
static int n, m, from[MOST], to[MOST], leader[MOST];
static long value[MOST];
static char text[MOST][MOST];

static int is(const char *name) { return !strcmp(kind, name); }
static int has(const char *bug) { return !strcmp(role, bug); }
static long between(long low, long high) { return low + random() % (high - low + 1); }
static int find(int v) { return leader[v] ? find(leader[v]) : v; }

static void print_array(int length) {
    long scale = between(0, 1) ? 1000000000 : 1000, high = between(0, 4) ? scale : -1;
    printf("%d\n", length);
    for (int i = 0; i < length; i++) printf("%ld%c", between(-scale, high), i + 1 < length ? ' ' : '\n');
}

static void generate(int size) {
    n = 30 + size;
    if (is("array")) print_array(n);
    if (is("tests")) {
        puts("5");
        for (int t = 0; t < 5; t++) print_array(between(6, 12));
    }
    if (is("string")) for (int i = 0; i <= n; i++) putchar(i < n ? 'a' + between(0, 2) : '\n');
    if (is("grid")) {
        n = between(6, 12), m = between(6, 12);
        printf("%d %d\n", n, m);
        for (int i = 0; i < n * (m + 1); i++) putchar(i % (m + 1) == m ? '\n' : ".#"[between(0, 1)]);
    }
    if (is("graph")) {
        printf("%d %d\n", n, m = n + size);
        for (int i = 0; i < m; i++) {
            long u = between(1, n);
            printf("%ld %ld\n", u, (u + between(0, n - 2)) % n + 1);
        }
    }
    if (is("tree")) {
        printf("%d\n", n);
        for (int v = 2; v <= n; v++) printf("%ld %d\n", between(1, v - 1), v);
    }
}

/* Reads a number that must be in range and be followed by `end`. */
static long number(long low, long high, char end) {
    long read;
    int first = getchar();
    if (first <= ' ' || ungetc(first, stdin) < 0 || scanf("%ld", &read) != 1) exit(1);
    if (read < low || read > high || getchar() != end) exit(1);
    return read;
}

static void line(char *into, const char *letters, int length) {
    if (!fgets(into, MOST, stdin)) exit(1);
    int found = strspn(into, letters);
    if (!found || into[found] != '\n' || (length && found != length)) exit(1);
    into[found] = 0;
}

static void solve_array(void) {
    n = number(1, MOST, '\n');
    for (int i = 0; i < n; i++) value[i] = number(-1000000000, 1000000000, i + 1 < n ? ' ' : '\n');
    static long sum;
    long largest = has("negatives") ? 0 : -1000000001, distinct = 0, rises = 0;
    if (!has("not-reset")) sum = 0;
    for (int i = 0; i < n; i++) {
        int repeats = 0;
        for (int j = 0; j < i; j++) repeats |= value[j] == value[i];
        distinct += has("duplicates") || !repeats;
        sum += value[i];
        if (value[i] > largest && !(has("single") && i == 0)) largest = value[i];
        if (i > 0 && !(has("off-by-one") && i == n - 1)) rises += value[i] > value[i - 1];
    }
    printf("%ld %ld %ld %ld\n", has("overflow") ? (int)sum : sum, largest, distinct, rises);
}

static void solve_string(void) {
    char *s = text[0];
    int overlapping = 0, runs = 0;
    line(s, "abc", 0);
    for (char *at = s; (at = strstr(at, "aba")); at += has("overlap") ? 3 : 1) overlapping++;
    for (int i = 0; s[i]; i++) runs += s[i] == s[i + 1] && !(has("last-run") && !s[i + 2]);
    printf("%d %d\n", overlapping, runs);
}

static int flood(int row, int column) {
    if (row < 0 || column < 0 || row >= n || column >= m || text[row][column] != '#') return 0;
    text[row][column] = '.';
    flood(row + 1, column), flood(row, column + 1), flood(row, column - 1);
    if (!has("never-up")) flood(row - 1, column);
    if (has("diagonals")) flood(row + 1, column + 1);
    return 1;
}

static void solve_grid(void) {
    int islands = 0;
    n = number(1, MOST - 2, ' '), m = number(1, MOST - 2, '\n');
    for (int row = 0; row < n; row++) line(text[row], ".#", m);
    for (int cell = 0; cell < n * m; cell++) islands += flood(cell / m, cell % m);
    printf("%d\n", islands);
}

static void solve_edges(void) {
    static int degree[MOST];
    int joined = 0, widest = 0;
    n = number(1, MOST - 1, is("tree") ? '\n' : ' ');
    m = is("tree") ? n - 1 : number(0, MOST, '\n');
    for (int i = 0; i < m; i++) {
        from[i] = number(1, n, ' '), to[i] = number(1, n, '\n');
        if (from[i] == to[i]) exit(1);
        if (find(from[i]) != find(to[i])) leader[find(from[i])] = find(to[i]), joined++;
        degree[from[i]]++, degree[to[i]]++;
    }
    if (is("tree") && joined != m) exit(1);
    for (int v = 1; v <= n; v++) if (degree[v] > widest) widest = degree[v];
    printf("%d %d\n", has("disconnected") ? 1 : has("cycles") ? n - m : n - joined, has("binary") && widest > 3 ? 3 : widest);
}

int main(int argc, char **argv) {
    alarm(10);
    kind = strtok(strrchr(argv[0], '/') + 1, "."), role = strtok(NULL, "");
    if (has("generator") && argc == 3) return srandom(atoi(argv[1])), generate(atoi(argv[2])), 0;
    if (is("array")) solve_array();
    if (is("tests")) for (int t = number(1, 5, '\n'); t > 0; t--) solve_array();
    if (is("string")) solve_string();
    if (is("grid")) solve_grid();
    if (is("graph") || is("tree")) solve_edges();
    return getchar() != EOF;
}
