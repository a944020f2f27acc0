// Makes the checker above tell its verdict in the words that Hydro reads. It is C99 and C++14.
// The checker runs in a child process, whose stderr and exit code the parent translates.

#ifdef __linux__
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *words_before_message(const char *message, int code) {
    static const char *const verdicts[] = {"wrong answer ", "wrong output format ", "points ", "partially correct ("};
    for (unsigned at = 0; at < sizeof verdicts / sizeof *verdicts; at++) {
        if (strncmp(message, verdicts[at], strlen(verdicts[at])) == 0) return "";
    }
    if (strncmp(message, "FAIL", 4) == 0) return "";
    int is_rejection = strncmp(message, "wrong ", 6) == 0 || strncmp(message, "unexpected eof", 14) == 0;
    return is_rejection || code == 1 || code == 2 || code == 8 ? "wrong answer " : code == 0 ? "ok " : "FAIL ";
}

__attribute__((constructor(101))) static void tell_verdict_in_words(void) {
    static char message[4096], rest[4096];
    int ends[2], status = 0;
    if (pipe(ends) != 0) _exit(3);
    int child = fork();
    if (child == 0) {
        dup2(ends[1], 2);
        close(ends[0]);
        close(ends[1]);
        return;
    }
    // A solution must see the end of an interactor's pipes when the child closes them.
    close(0);
    close(1);
    close(ends[1]);
    long length = 0, room = sizeof message - 1, count;
    while (length < room && (count = read(ends[0], message + length, room - length)) > 0) length += count;
    while (read(ends[0], rest, sizeof rest) > 0) {}
    int code = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 3;
    fprintf(stderr, "%s%s\n", words_before_message(message, code), message);
    _exit(code);
}
#endif
