/* Lays the centre tiles of all squares of one size before those of the next smaller size, so its
 * numbering differs from the stored outputs and only the checker can accept it. */
#include <stdio.h>
#include <stdlib.h>

static int read_number(void) {
    int number = 0, c = getchar();
    while (c != EOF && (c < '0' || c > '9')) c = getchar();
    for (; c >= '0' && c <= '9'; c = getchar()) number = 10 * number + c - '0';
    return number;
}

int main(void) {
    size_t side = (size_t)1 << read_number();
    size_t special_row = read_number(), special_column = read_number();
    /* Cells hold their number plus one, so that 0 means uncovered. */
    unsigned *board = calloc(side * side, sizeof *board), next = 2;
    if (!board) return 1;
    board[special_row * side + special_column] = 1;

    for (size_t half = side / 2; half > 0; half /= 2)
        for (size_t top = 0; top < side; top += 2 * half)
            for (size_t left = 0; left < side; left += 2 * half, next++)
                for (size_t quadrant = 0; quadrant < 4; quadrant++) {
                    size_t down = quadrant / 2, right = quadrant % 2;
                    unsigned *corner = board + (top + down * half) * side + left + right * half;
                    unsigned covered = 0;
                    for (size_t row = 0; row < half; row++)
                        for (size_t column = 0; column < half; column++)
                            covered |= corner[row * side + column];
                    if (!covered) board[(top + half - 1 + down) * side + left + half - 1 + right] = next;
                }

    for (size_t at = 0; at < side * side; at++)
        printf("%u%c", board[at] - 1, (at + 1) % side ? ' ' : '\n');
    free(board);
    return 0;
}
