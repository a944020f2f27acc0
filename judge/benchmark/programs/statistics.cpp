// A program of 60 lines with much to change in it: some figures of a list.
#include <bits/stdc++.h>
using namespace std;

long long inversions(const vector<long long> &a) {
    int n = a.size();
    long long count = 0;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            if (a[i] > a[j]) count += 1;
    return count;
}

int longest_rise(const vector<long long> &a) {
    int n = a.size(), best = 0;
    vector<int> length(n, 1);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++)
            if (a[j] < a[i] && length[j] + 1 > length[i]) length[i] = length[j] + 1;
        best = max(best, length[i]);
    }
    return best;
}

long long best_stretch(const vector<long long> &a) {
    long long best = a[0], sum = 0;
    for (long long value : a) {
        sum = max(sum, 0LL) + value;
        if (sum > best) best = sum;
    }
    return best;
}

int peaks(const vector<long long> &a) {
    int n = a.size(), count = 0;
    for (int i = 1; i + 1 < n; i++)
        if (a[i] > a[i - 1] && a[i] > a[i + 1]) count++;
    return count;
}

int commonest(const vector<long long> &a) {
    map<long long, int> counts;
    int most = 0;
    for (long long value : a) {
        counts[value] += 1;
        most = max(most, counts[value]);
    }
    return most;
}

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (int i = 0; i < n; i++) cin >> a[i];
    cout << inversions(a) << ' ' << longest_rise(a) << ' ' << best_stretch(a) << '\n';
    cout << peaks(a) << ' ' << commonest(a) << '\n';
    sort(a.begin(), a.end());
    cout << a[n / 2] << ' ' << a[n - 1] - a[0] << '\n';
}
