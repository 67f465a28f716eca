#include "base/faults.h"
#include "base/utf8.h"
#include "support/testing.h"

#include <string.h>

TEST(a_fault_marks_its_spot_by_characters) {
    char text[] = "{\n\"mêlée\": x\n}";
    Source source = {"mine.json", text, strlen(text)};
    Faults faults = {0};
    assert_false(
        fault(&faults, (Place){&source, (size_t)(strchr(text, 'x') - text), NULL}, "No %d.", 7));
    fault(&faults, labelled("--set"), "Wrong.");
    assert_int_equal(faults.count, 2);
    assert_string_equal(faults.text.bytes, "muster: mine.json:2:10: No 7.\n"
                                           "    \"mêlée\": x\n"
                                           "             ^\n"
                                           "muster: --set: Wrong.\n");
    text_free(&faults.text);
}

TEST(long_lines_and_quotations_are_cut_between_characters) {
    Text line = {0};
    text_repeat(&line, "兵", 200);
    assert_true(utf8_is_valid(quoted(line.bytes + 3).text));
    Source source = {"long.json", line.bytes, line.length};
    for (size_t offset = 0; offset <= line.length; offset += strlen("兵")) {
        Faults faults = {0};
        fault(&faults, (Place){&source, offset, NULL}, "Here.");
        assert_null(strstr(faults.text.bytes, "\xEF\xBF\xBD"));
        assert_non_null(strstr(faults.text.bytes, "..."));
        text_free(&faults.text);
    }
    text_free(&line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_marks_its_spot_by_characters),
        cmocka_unit_test(long_lines_and_quotations_are_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
