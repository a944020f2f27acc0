/* Loaded into a program before it starts. It forks the program for each run that stdin asks for: see mod.rs. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CLEAN, FAILED, SLOW };

/* Not from malloc, so that the program finds its heap as it would when started. */
static char *reserve(size_t size) {
    char *memory = mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) _exit(1);
    return memory;
}

static size_t read_up_to(int file, char *buffer, size_t room) {
    size_t size = 0;
    for (ssize_t got; size < room && (got = read(file, buffer + size, room - size)) > 0;) size += got;
    return size;
}

static void write_all(int file, const char *bytes, size_t size) {
    for (ssize_t put; size > 0; bytes += put, size -= put)
        if ((put = write(file, bytes, size)) <= 0) _exit(1);
}

static char *next_word(char **rest) {
    char *word = *rest;
    *rest += strlen(word) + 1;
    return word;
}

static long next_number(char **rest) { return atol(next_word(rest)); }

/* A file that one run leaves would be seen by the next. */
static int has_files(int folder) {
    char entries[256];
    lseek(folder, 0, SEEK_SET);
    return syscall(SYS_getdents64, folder, entries, sizeof entries) > 48;
}

static void start_timer(int which, long microseconds) {
    struct itimerval timer = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
    setitimer(which, &timer, 0);
}

/* It returns only in a child, which goes on to run the program. */
__attribute__((constructor)) static void serve(int count, char **arguments) {
    const char *size = getenv("JUDGE_FORK");
    if (!size) return;
    char *rest = reserve(atol(size));
    read_up_to(0, rest, atol(size));
    unsetenv("JUDGE_FORK");

    long microseconds = next_number(&rest), most_kib = next_number(&rest), most_output = next_number(&rest);
    long stops_when_slow = next_number(&rest), runs = next_number(&rest);
    char *output = reserve(most_output + 32);
    int folder = open(".", O_RDONLY | O_DIRECTORY), nowhere = open("/dev/null", O_WRONLY);
    if (folder < 0 || nowhere < 0) _exit(1);
    write_all(1, "forked\n", 7);

    while (runs-- > 0 && !has_files(folder)) {
        char *variable = next_word(&rest);
        long words = next_number(&rest);
        for (int index = count - words; index < count; index++) arguments[index] = next_word(&rest);
        long length = next_number(&rest);
        int in[2], out[2], status;
        if (pipe(in) || pipe(out)) _exit(1);
        /* An input that does not fit ends the batch. */
        fcntl(in[1], F_SETFL, O_NONBLOCK);
        write_all(in[1], rest, length);
        close(in[1]);
        rest += length;

        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            dup2(in[0], 0), dup2(out[1], 1), dup2(nowhere, 2);
            close(in[0]), close(out[0]), close(out[1]), close(folder), close(nowhere);
            if (*variable) putenv(variable);
            start_timer(ITIMER_PROF, microseconds);
            start_timer(ITIMER_REAL, microseconds + 1000000);
            return;
        }
        close(in[0]), close(out[1]);
        size_t printed = read_up_to(out[0], output + 32, most_output);
        if (printed == (size_t)most_output) kill(child, SIGKILL);
        close(out[0]);
        struct rusage usage;
        if (wait4(child, &status, 0, &usage) != child) _exit(1);

        int is_slow = WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM);
        int end = is_slow || printed == (size_t)most_output ? SLOW : status || usage.ru_maxrss > most_kib ? FAILED : CLEAN;
        if (end != CLEAN) printed = 0;
        char heading[32];
        int used = snprintf(heading, sizeof heading, "%d %zu\n", end, printed);
        write_all(1, memcpy(output + 32 - used, heading, used), used + printed);
        if (end == SLOW && stops_when_slow) break;
    }
    _exit(0);
}
