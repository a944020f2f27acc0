/* Mistake: pads with %-4d and no space, so four-digit numbers run together from k = 6. */
#include <stdio.h>

static int board[1024][1024], side, tiles;

static void cover(int top, int left, int size, int row, int column) {
    if (size == 1) return;
    int half = size / 2, tile = ++tiles;
    for (int down = 0; down < 2; down++)
        for (int right = 0; right < 2; right++) {
            int r = row, c = column;
            if ((row >= top + half) != down || (column >= left + half) != right) {
                r = top + half - 1 + down;
                c = left + half - 1 + right;
                board[r][c] = tile;
            }
            cover(top + down * half, left + right * half, half, r, c);
        }
}

int main(void) {
    int input[3] = {0, 0, 0};
    for (int got = 0; got < 3;)
        if (scanf("%d", &input[got]) == 1) got++;
        else if (getchar() == EOF) return 1;
    side = 1 << input[0];
    cover(0, 0, side, input[1], input[2]);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) printf("%-4d", board[row][column]);
        putchar('\n');
    }
    return 0;
}
