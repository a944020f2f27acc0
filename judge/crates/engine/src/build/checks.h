/* Read before each source of a checked build. It includes none of the C library's headers,
   since a source may still set the macros that shape them. */

#if defined(__cplusplus) && defined(_GLIBCXX_DEBUG) && defined(__has_include)
#if __has_include(<debug/debug.h>)
#include <bits/c++config.h>
#include <debug/debug.h>
/* These read a whole range on each call, which makes a heap or a binary search linear. */
#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_upper_pred
#define __glibcxx_requires_heap(first, last)
#define __glibcxx_requires_heap_pred(first, last, less)
#define __glibcxx_requires_partitioned_lower(first, last, value)
#define __glibcxx_requires_partitioned_lower_pred(first, last, value, less)
#define __glibcxx_requires_partitioned_upper(first, last, value)
#define __glibcxx_requires_partitioned_upper_pred(first, last, value, less)
#endif
#endif

/* libc++ checks indices by this from version 18 on. */
#if defined(__cplusplus) && defined(__clang__) && !defined(_LIBCPP_HARDENING_MODE)
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_EXTENSIVE
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define JUDGE_HOOK __attribute__((weak, no_sanitize_address))

/* The sanitizers read their variables from /proc, which the sandbox hides. */
JUDGE_HOOK const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=0:"
           "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:"
           "quarantine_size_mb=64:stack_trace_format='    #%n %L'";
}

JUDGE_HOOK const char *__lsan_default_options(void) {
    return "detect_leaks=0";
}

JUDGE_HOOK const char *__ubsan_default_options(void) {
    return "print_stacktrace=1:stack_trace_format='    #%n %L'";
}

#if defined(__linux__) && !defined(__clang__)
/* Without /proc, AddressSanitizer cannot find the main thread's stack. It would leave the frames
   that an exception skips poisoned, and later report errors that are none. */
void __asan_unpoison_memory_region(const volatile void *, __SIZE_TYPE__);
void *judge_find_symbol(void *, const char *) __asm__("dlsym");

static __thread char *judge_top_of_stack;

__attribute__((constructor(101), no_sanitize_address)) static void judge_note_stack(void) {
    judge_top_of_stack = (char *)__builtin_frame_address(0) + 512;
}

JUDGE_HOOK void __asan_handle_no_return(void) {
    char *here = (char *)__builtin_frame_address(0);
    void (*usual)(void);
    if (!judge_top_of_stack) {
        *(void **)&usual = judge_find_symbol((void *)-1L, "__asan_handle_no_return");
        if (usual) usual();
    } else if (here < judge_top_of_stack && judge_top_of_stack - here < 0x7fffffffL) {
        __asan_unpoison_memory_region(here, judge_top_of_stack - here);
    }
}
#endif

#undef JUDGE_HOOK

#ifdef __cplusplus
}
#endif
