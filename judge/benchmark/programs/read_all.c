// Reads the input as fast as a program can.
#include <unistd.h>

int main(void) {
    static char block[1 << 16];
    while (read(0, block, sizeof block) > 0) {}
    return 0;
}
