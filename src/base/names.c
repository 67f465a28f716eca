#include "base/names.h"

#include <string.h>

enum { LONGEST_GUESS = 100 };

static bool is_gap(char c) {
    return c == ' ' || c == '\t' || c == '-' || c == '_';
}

// The next character of a name's shared spelling. A run of gaps is one underscore, and spaces at
// the end or beside a dot are nothing.
static char next_folded(const char **at) {
    const char *after_spaces = *at + strspn(*at, " \t");
    if (*after_spaces == '\0' || *after_spaces == '.')
        *at = after_spaces;
    char c = **at;
    if (c == '\0')
        return c;
    (*at)++;
    if (c == '.')
        *at += strspn(*at, " \t");
    if (!is_gap(c))
        return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    while (is_gap(**at))
        (*at)++;
    return '_';
}

bool same_name(const char *a, const char *b) {
    a += strspn(a, " \t");
    b += strspn(b, " \t");
    for (;;) {
        char c = next_folded(&a);
        if (c != next_folded(&b))
            return false;
        if (c == '\0')
            return true;
    }
}

void text_add_folded_name(Text *text, const char *name) {
    name += strspn(name, " \t");
    for (char c = next_folded(&name); c; c = next_folded(&name))
        text_add_char(text, c);
}

int name_index(const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (same_name(name, names[i]))
            return i;
    return -1;
}

int name_count(const char *const *names) {
    int count = 0;
    while (names[count])
        count++;
    return count;
}

void text_add_names(Text *text, const char *const *names, const char *last) {
    int count = name_count(names);
    for (int i = 0; i < count; i++) {
        text_add_separator(text, i, count, last);
        text_add(text, names[i]);
    }
}

static int fold_into(char *folded, const char *name) {
    int length = 0;
    for (char c = next_folded(&name); c && length < LONGEST_GUESS; c = next_folded(&name))
        folded[length++] = c;
    folded[length] = '\0';
    return length;
}

// Insertions, deletions, changes and swaps of neighbours.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST_GUESS + 1] = {0};
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void guess_offer(Guess *guess, const char *name) {
    char typed[LONGEST_GUESS + 1], offered[LONGEST_GUESS + 1];
    int typed_length = fold_into(typed, guess->typed), length = fold_into(offered, name);
    int distance = edit_distance(typed, typed_length, offered, length);
    bool misspelt = distance <= greatest(typed_length, length) * 2 / 5 || distance == 1;
    bool partial = least(typed_length, length) >= 3 &&
                   (strstr(offered, typed) != NULL || strstr(typed, offered) != NULL);
    if (!misspelt && !partial)
        return;
    // A slip of a letter or two beats a part of a name, which beats a looser likeness.
    if (distance > 2)
        distance += partial ? 0 : LONGEST_GUESS;
    if (!guess->nearest.text[0] || distance < guess->distance) {
        guess->nearest = shortf("%s", name);
        guess->distance = distance;
    }
}

void guess_offer_all(Guess *guess, const char *const *names) {
    for (; *names; names++)
        guess_offer(guess, *names);
}

bool text_add_guess(Text *text, const Guess *guess) {
    if (guess->nearest.text[0])
        text_addf(text, " Did you mean \"%s\"?", guess->nearest.text);
    return guess->nearest.text[0] != '\0';
}
