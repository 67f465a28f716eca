#include "base/read/number.h"

#include "base/names.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h> // macOS declares getentropy here, and musl in unistd.h
#include <unistd.h>

#define DIGITS "0123456789"
#define LARGEST_EXACT 9007199254740992.0 // 2^53

enum { LONGEST_NUMBER = 100 };

static size_t sign_length(const char *text) {
    return *text == '+' || *text == '-';
}

static bool looks_like_number(const char *text) {
    const char *at = text + sign_length(text);
    size_t digits = strspn(at, DIGITS);
    at += digits;
    if (*at == '.') {
        digits += strspn(at + 1, DIGITS);
        at += 1 + strspn(at + 1, DIGITS);
    }
    if (digits > 0 && (*at == 'e' || *at == 'E')) {
        at += 1 + sign_length(at + 1);
        digits = strspn(at, DIGITS);
        at += digits;
    }
    return digits > 0 && !*at;
}

bool read_real(const char *text, double *number, const char **hint) {
    const char *digits = text + sign_length(text);
    *hint = "";
    if (!looks_like_number(text)) {
        if (strchr(digits, ',') && !digits[strspn(digits, DIGITS ",.")])
            *hint = "Write numbers without a comma: 1000, or 0.5 with a point.";
        return false;
    }
    if (digits[0] == '0' && strspn(digits, DIGITS) > 1) {
        *hint = "A number has no leading zeros, and no comma between its thousands.";
        return false;
    }
    *number = strtod(text, NULL) + 0.0; // adding zero turns -0 into 0
    return isfinite(*number);
}

bool read_whole(const char *text, double *number, const char **hint) {
    if (!read_real(text, number, hint))
        return false;
    const char *point = strchr(text, '.');
    if (point && point - text <= 3 && fabs(*number) >= 1 && strcmp(point, ".000") == 0) {
        *hint = "That could mean thousands or a decimal: leave the point out.";
        return false;
    }
    return *number == floor(*number);
}

// The first `length` bytes of the text without the spaces at their end, or "" if they run on.
static ShortText head_of(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return shortf("%.*s", length > LONGEST_NUMBER ? 0 : (int)length, text);
}

// Moves the decimal point in the text, so that 7% is the very number that 0.07 is.
static bool read_scaled(ShortText digits, int power, double *number, const char **hint) {
    if (!read_real(digits.text, number, hint))
        return false;
    if (strpbrk(digits.text, "eE"))
        *number *= pow(10, power);
    else
        *number = strtod(shortf("%se%d", digits.text, power).text, NULL) + 0.0;
    return isfinite(*number);
}

bool read_share(const char *text, double *share, const char **hint) {
    size_t length = strlen(text);
    if (length > 0 && text[length - 1] == '%')
        return read_scaled(head_of(text, length - 1), -2, share, hint);
    const char *slash = strchr(text, '/');
    if (!slash)
        return read_real(text, share, hint);
    double out_of = 0;
    if (!read_real(head_of(text, (size_t)(slash - text)).text, share, hint) ||
        !read_real(slash + 1 + strspn(slash + 1, " "), &out_of, hint) || out_of <= 0)
        return false;
    *share /= out_of;
    return isfinite(*share);
}

bool refuse_value(Faults *faults, Place place, const char *name, const char *text,
                  const char *allowed, const char *hint) {
    bool plain = *text && strlen(text) < 30 && !text[strspn(text, DIGITS "+-.,%eE")];
    return fault(faults, place, "%s is %s, but must be %s.%s%s", name,
                 !*text  ? "empty"
                 : plain ? text
                         : quoted(text).text,
                 allowed, *hint && *hint != ' ' ? " " : "", hint);
}

bool read_count(const char *name, const char *text, uint64_t most, uint64_t *count, Place place,
                Faults *faults) {
    static const char suffixes[] = "kKmMgG";
    size_t length = strlen(text);
    const char *suffix = length ? strchr(suffixes, text[length - 1]) : NULL, *hint = "";
    double number = 0;
    bool read = suffix ? read_scaled(head_of(text, length - 1),
                                     3 * (1 + (int)(suffix - suffixes) / 2), &number, &hint)
                       : read_whole(text, &number, &hint);
    if (!read || number != floor(number) || number < 1 || number > (double)most)
        return refuse_value(
            faults, place, name, text,
            shortf("a whole number from 1 to the limit of %s", with_commas(most).text).text, hint);
    *count = (uint64_t)number;
    return true;
}

static bool read_digits(const char *digits, const char *allowed, int base, uint64_t *number) {
    errno = 0;
    *number = strtoull(digits, NULL, base);
    return *digits && !digits[strspn(digits, allowed)] && errno == 0;
}

bool read_seed(const char *text, uint64_t *seed, Place place, Faults *faults) {
    if (same_name(text, "random")) {
        if (getentropy(seed, sizeof *seed) != 0)
            return fault(faults, place, "the system gave no random seed: %s.", strerror(errno));
        *seed %= UINT64_C(1000000000000000); // spreadsheets keep 15 digits
        return true;
    }
    if (strncasecmp(text, "0x", 2) == 0 ? read_digits(text + 2, DIGITS "abcdefABCDEF", 16, seed)
                                        : read_digits(text, DIGITS, 10, seed))
        return true;
    double number = 0;
    const char *hint = "";
    if (!read_whole(text, &number, &hint) || number < 0 || number >= LARGEST_EXACT)
        return refuse_value(faults, place, "seed", text,
                            "a whole number from 0 to 18446744073709551615, or random", hint);
    *seed = (uint64_t)number;
    return true;
}

bool read_precision(const char *text, double *precision, Place place, Faults *faults) {
    const char *hint = "";
    if (strncmp(text, "\xC2\xB1", 2) == 0) // ±
        text += 2;
    // Anything finer than a millionth would take more than the limit of games.
    if (read_share(text, precision, &hint) && *precision >= 1e-6 && *precision < 0.5)
        return true;
    return refuse_value(faults, place, "precision", text,
                        "at least 0.0001% and under 50%, written as 0.1% or 0.001", hint);
}

bool read_confidence(const char *text, double *confidence, Place place, Faults *faults) {
    const char *hint = "";
    bool read = read_share(text, confidence, &hint);
    if (read && *confidence >= 50 && !strchr(text, '%')) // a bare 95 can only mean 95%
        read = read_scaled(head_of(text, strlen(text)), -2, confidence, &hint);
    if (read && *confidence >= 0.5 && *confidence <= 0.99999999)
        return true;
    return refuse_value(faults, place, "confidence", text,
                        "from 50% to 99.999999%, written as 95% or 0.95", hint);
}
