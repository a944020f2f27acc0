// Reads numbers until the input ends, as a solution would.
#include <stdio.h>

int main(void) {
    for (int number; scanf("%d", &number) == 1;) {}
    return 0;
}
