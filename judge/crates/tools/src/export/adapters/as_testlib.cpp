// An export replaces this with the checker's own, and puts the checker's source before it.
#define FROM_KATTIS true
// End of settings.

// Lets the checker above be called as one of testlib's. glibc gives a constructor the arguments of
// `main`, and an `on_exit` handler the exit code.

#ifdef __linux__
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void exit_as_testlib(int code, void *) {
    bool is_accepted = code == (FROM_KATTIS ? 42 : 0);
    bool is_rejected = FROM_KATTIS ? code == 43 : !is_accepted;
    fputs(is_accepted ? "ok\n" : is_rejected ? "wrong answer\n" : "FAIL\n", stderr);
    _exit(is_accepted ? 0 : is_rejected ? 1 : 3);
}

// testlib: INPUT OUTPUT ANSWER. HUSTOJ: INPUT ANSWER OUTPUT. Kattis: INPUT ANSWER FEEDBACK/ < OUTPUT.
__attribute__((constructor)) static void start_as_testlib(int count, char **arguments) {
    static char feedback[] = "./";
    if (count < 4 || (FROM_KATTIS && !freopen(arguments[2], "rb", stdin))) _exit(3);
    char *output = arguments[2];
    arguments[2] = arguments[3];
    arguments[3] = FROM_KATTIS ? feedback : output;
    on_exit(exit_as_testlib, nullptr);
}
#else
#error This adapter needs Linux.
#endif
