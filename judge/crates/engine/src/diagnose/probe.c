/* Loaded into a failing program, to write down where it is. `probe.rs` reads the log.

   Each line is a letter, a number and then the stack, innermost first: offsets into the
   executable in hex, and `@name` for the libraries' functions that it is inside.
     S bytes    a sample of CPU time, with the depth of the stack
     A bytes    one large allocation
     G bytes    small allocations have raised the peak by this much
   The line `F stream result path` tells of a file that it opened for reading. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { MOST_FRAMES = 48, LINE_BYTES = 4096, LONGEST_NAME = 160, PERIOD_US = 5000 };
static const long STEP_BYTES = 1 << 20;

void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void __libc_free(void *);

#define PER_THREAD static __thread __attribute__((tls_model("initial-exec")))
PER_THREAD char *top_of_stack;
PER_THREAD int is_writing;

static int log_file = -1, counts_memory;
static uintptr_t executable_start = UINTPTR_MAX, executable_end, executable_shift;
static long live_bytes, noted_bytes;

struct line {
    char text[LINE_BYTES];
    size_t length;
};

/* `printf` is not safe in a signal handler. */
static void add_text(struct line *line, const char *text) {
    for (int i = 0; text[i] && i < LONGEST_NAME && line->length < LINE_BYTES - 1; i++)
        line->text[line->length++] = text[i] == '\n' ? '?' : text[i];
}

static void add_number(struct line *line, uintptr_t number) {
    char digits[20] = "", *first = digits + sizeof digits - 1;
    do *--first = "0123456789abcdef"[number % 16];
    while (number /= 16);
    *--first = ' ';
    add_text(line, first);
}

static void finish(struct line *line) {
    line->text[line->length++] = '\n';
    if (write(log_file, line->text, line->length) < 0) log_file = -1;
}

/* The first `own_frames` are the probe's and the kernel's. */
__attribute__((noinline)) static void write_stack(const char *letter, size_t amount, int own_frames) {
    if (is_writing) return;
    is_writing = 1;
    int earlier_error = errno, was_in_executable = 0;
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES);

    struct line line;
    line.length = 0;
    add_text(&line, letter);
    add_number(&line, amount);
    for (int i = own_frames; i < count; i++) {
        /* A return address may already belong to the next line. */
        uintptr_t address = (uintptr_t)frames[i] - (i > own_frames || *letter != 'S');
        Dl_info symbol;
        if (executable_start <= address && address < executable_end) {
            add_number(&line, address - executable_shift);
            was_in_executable = 1;
        } else if (!was_in_executable && dladdr((void *)address, &symbol) && symbol.dli_sname) {
            add_text(&line, " @");
            add_text(&line, symbol.dli_sname);
        }
    }
    finish(&line);
    errno = earlier_error;
    is_writing = 0;
}

static void take_sample(int signal_number) {
    char *here = (char *)&signal_number;
    if (here > top_of_stack) top_of_stack = here;
    write_stack("S", top_of_stack - here, 3);
}

/* It comes before the allocation, which may be the program's end. */
static void count_request(size_t size) {
    if (!counts_memory) return;
    long growth = __atomic_load_n(&live_bytes, __ATOMIC_RELAXED) + (long)size - noted_bytes;
    if (size >= (size_t)STEP_BYTES) {
        write_stack("A", size, 1);
    } else if (growth >= STEP_BYTES) {
        write_stack("G", growth, 1);
    } else {
        return;
    }
    if (growth > 0) noted_bytes += growth;
}

static void *counted(void *block, long sign) {
    /* The C library keeps one word before each block. */
    if (counts_memory && block)
        __atomic_add_fetch(&live_bytes, sign * (long)(malloc_usable_size(block) + sizeof(size_t)), __ATOMIC_RELAXED);
    return block;
}

void *malloc(size_t size) {
    count_request(size);
    return counted(__libc_malloc(size), 1);
}

void *calloc(size_t count, size_t size) {
    count_request(count * size);
    return counted(__libc_calloc(count, size), 1);
}

void *realloc(void *block, size_t size) {
    counted(block, -1);
    count_request(size);
    return counted(__libc_realloc(block, size), 1);
}

void free(void *block) { __libc_free(counted(block, -1)); }

static FILE *note_opening(const char *path, const char *mode, int is_stdin, FILE *opened) {
    if (path && *mode == 'r') {
        int earlier_error = errno;
        struct line line;
        line.length = 0;
        add_text(&line, is_stdin ? "F stdin " : "F other ");
        add_text(&line, opened ? "found " : "missing ");
        add_text(&line, path);
        finish(&line);
        errno = earlier_error;
    }
    return opened;
}

FILE *fopen(const char *path, const char *mode) {
    FILE *(*usual)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");
    return note_opening(path, mode, 0, usual(path, mode));
}

FILE *freopen(const char *path, const char *mode, FILE *stream) {
    FILE *(*usual)(const char *, const char *, FILE *) = dlsym(RTLD_NEXT, "freopen64");
    return note_opening(path, mode, stream == stdin, usual(path, mode, stream));
}

FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }

FILE *freopen64(const char *path, const char *mode, FILE *stream) { return freopen(path, mode, stream); }

/* The first object is the executable. */
static int find_executable(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    executable_shift = object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_LOAD) continue;
        uintptr_t start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
        uintptr_t end = start + object->dlpi_phdr[i].p_memsz;
        if (start < executable_start) executable_start = start;
        if (end > executable_end) executable_end = end;
    }
    return 1;
}

__attribute__((constructor)) static void start(void) {
    const char *subject = getenv("JUDGE_PROBE");
    if (!subject) return;
    int opened = open(".judge-probe", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    log_file = fcntl(opened, F_DUPFD_CLOEXEC, 100);
    close(opened);
    if (strcmp(subject, "files") == 0) return;

    top_of_stack = __builtin_frame_address(0);
    dl_iterate_phdr(find_executable, NULL);
    /* The first call loads the unwinder, which a signal handler must not do. */
    void *frame;
    backtrace(&frame, 1);
    counts_memory = strcmp(subject, "memory") == 0;

    struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
    struct itimerval timer = {{0, PERIOD_US}, {0, PERIOD_US}};
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &timer, NULL);
}
