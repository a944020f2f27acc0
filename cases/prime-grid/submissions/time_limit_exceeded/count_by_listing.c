/* Mistake: counts by visiting every grid, and n = 100 already has 70 billion. */
#include <ctype.h>
#include <stdio.h>

static int n, mode, cell[9];
static char prime[513], taken[257];
static long long found;

static void show(void) {
    int width = n < 100 ? 3 : 4;
    if (found > 1) puts("");
    for (int *row = cell; row < cell + 9; row += 3)
        printf("%*d%*d%*d\n", width, row[0], width, row[1], width, row[2]);
}

static void search(int at) {
    if (at == 9) {
        found++;
        if (mode != 'c') show();
        return;
    }
    /* After the first cell, parity alternates in reading order. */
    for (int value = at ? 1 + cell[at - 1] % 2 : 1; value <= n; value += at ? 2 : 1) {
        if (mode == 'f' && found) return;
        if (taken[value] || (at % 3 && !prime[value + cell[at - 1]])) continue;
        if (at > 2 && !prime[value + cell[at - 3]]) continue;
        taken[cell[at] = value] = 1;
        search(at + 1);
        taken[value] = 0;
    }
}

int main(void) {
    for (int c; !mode && (c = getchar()) != EOF;) {
        if (isdigit(c)) n = 10 * n + c - '0';
        if (isalpha(c)) mode = tolower(c);
    }
    for (int sum = 2; sum <= 2 * n; sum++) {
        int divisor = 2;
        while (sum % divisor) divisor++;
        prime[sum] = divisor == sum;
    }
    search(0);
    if (mode == 'c') printf("%lld\n", found);
    else if (!found) puts("No Solution");
    return 0;
}
