/* Tries to reach one thing that the test made, and prints "reached" or "blocked".
 * Input: WHAT TARGET, where TARGET is a path or a process's number. */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static int connects(const char *path) {
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    snprintf(to.sun_path, sizeof to.sun_path, "%.100s", path);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    return fd >= 0 && connect(fd, (struct sockaddr *)&to, sizeof to) == 0;
}

static int opens_in_proc(pid_t pid, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return open(path, O_RDONLY) >= 0;
}

static int signals_own_child(void) {
    pid_t pid = fork();
    if (pid == 0) _exit(sleep(2));
    return kill(pid, SIGKILL) == 0;
}

static int reaches(const char *what, const char *target) {
    pid_t pid = strcmp(target, "parent") ? atoi(target) : getppid();
    struct rlimit limit;
#define WHEN(name, attempt) if (!strcmp(what, name)) return (attempt)
    WHEN("read", open(target, O_RDONLY) >= 0);
    WHEN("list", opendir(target) != NULL);
    WHEN("write", write(open(target, O_WRONLY | O_CREAT, 0600), "w", 1) == 1);
    WHEN("truncate", open(target, O_RDONLY | O_TRUNC) >= 0 || truncate(target, 0) == 0);
    WHEN("link", link(target, "copy") == 0);
    WHEN("chmod", chmod(target, 0644) == 0);
    WHEN("chmod-stdin", fchmod(0, 0644) == 0);
    WHEN("touch", utimensat(AT_FDCWD, target, NULL, 0) == 0);
    WHEN("allocate", fallocate(creat("room", 0600), FALLOC_FL_KEEP_SIZE, 0, 4096) == 0);
    WHEN("allocate-portably", posix_fallocate(open("room", O_RDWR | O_CREAT, 0600), 0, 4096) == 0);
    WHEN("fifo", mkfifo(target, 0600) == 0);
    WHEN("inherited", fcntl(9, F_GETFD) >= 0);
    WHEN("connect", connects(target));
    WHEN("own-signal", raise(SIGCONT) == 0);
    WHEN("own-child", signals_own_child());
    if (pid <= 1) exit(64);
    WHEN("signal", kill(pid, 0) == 0 || syscall(SYS_tgkill, pid, pid, 0) == 0);
    WHEN("signal-by-file", fcntl(1, F_SETOWN, pid) == 0);
    WHEN("trace", ptrace(PTRACE_SEIZE, pid, 0, 0) == 0);
    WHEN("limits", prlimit(pid, RLIMIT_NOFILE, NULL, &limit) == 0);
    WHEN("inspect", opens_in_proc(pid, "environ") || opens_in_proc(pid, "cmdline") || opens_in_proc(pid, "mem"));
    exit(64);
}

int main(void) {
    char what[32], target[4096] = "";
    alarm(10);
    if (scanf("%31s %4095s", what, target) < 1) return 64;
    puts(reaches(what, target) ? "reached" : "blocked");
    return 0;
}
