// Mistake: finds each new tile's number by searching the whole board, which takes O(16^k) time.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Cell {
    int row, column;
};

int side;
std::vector<int> board;

void cover(Cell corner, int size, Cell hole) {
    if (size == 1) return;
    const int half = size / 2, tile = *std::max_element(board.begin(), board.end()) + 1;
    Cell corners[4], holes[4];
    for (int q = 0; q < 4; q++) {
        corners[q] = {corner.row + q / 2 * half, corner.column + q % 2 * half};
        holes[q] = {corner.row + half - 1 + q / 2, corner.column + half - 1 + q % 2};
        if (q == (hole.row - corner.row) / half * 2 + (hole.column - corner.column) / half)
            holes[q] = hole;
        else
            board[holes[q].row * side + holes[q].column] = tile;
    }
    for (int q = 0; q < 4; q++) cover(corners[q], half, holes[q]);
}

}  // namespace

int main() {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    std::replace_if(text.begin(), text.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
    int k = 0;
    Cell special{};
    std::istringstream(text) >> k >> special.row >> special.column;

    side = 1 << k;
    board.resize(side * side);
    cover({0, 0}, side, special);
    for (int at = 0; at < side * side; at++) std::cout << board[at] << ((at + 1) % side ? ' ' : '\n');
}
