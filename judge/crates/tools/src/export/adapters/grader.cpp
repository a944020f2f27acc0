// Adds up the subtasks of a legacy Kattis package. Stdin has a verdict and a score for each.
// The arguments are the full score, and then for each subtask those that it requires, as in `needs:1,2`.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

int main(int count, char **arguments) {
    if (count < 2) return 1;
    double full_score = std::atof(arguments[1]), total = 0, score;
    char verdict[16], first_error[16] = "AC";
    std::vector<bool> has_passed;
    for (int at = 2; at < count && std::scanf("%15s %lf", verdict, &score) == 2; at++) {
        bool counts = true;
        for (char *word = std::strtok(arguments[at], "neds:,"); word; word = std::strtok(nullptr, ",")) {
            size_t required = std::strtoul(word, nullptr, 10) - 1;
            counts = counts && required < has_passed.size() && has_passed[required];
        }
        bool is_accepted = std::strcmp(verdict, "AC") == 0;
        if (counts) total += score;
        if (!is_accepted && std::strcmp(first_error, "AC") == 0) std::strcpy(first_error, verdict);
        has_passed.push_back(counts && is_accepted);
    }

    // Kattis gives points only with AC, so that is also the verdict of a partial score.
    bool is_full = total > full_score - 1e-4;
    bool is_partial = total > 0 && !is_full;
    std::printf("%s %f\n", is_partial ? "AC" : first_error, is_full ? full_score : total);
}
