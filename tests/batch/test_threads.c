// Control groups' quotas, read from a pretended tree of them in a scratch folder.
#include "base/text.h"
#include "batch/threads.h"
#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static ShortText root;

static int make_root(void **state) {
    (void)state;
    root = shortf("%s/muster-XXXXXX", P_tmpdir);
    return mkdtemp(root.text) ? 0 : -1;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int remove_root(void **state) {
    (void)state;
    return nftw(root.text, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *content) {
    ShortText path = shortf("%s/%s", root.text, name);
    for (char *slash = path.text + strlen(root.text); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path.text, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "w");
    require(file, "cannot write %s", path.text);
    fputs(content, file);
    assert_int_equal(fclose(file), 0);
}

static int quota(void) {
    return cpu_quota(root.text, shortf("%s/membership", root.text).text);
}

TEST(the_tightest_quota_above_a_group_binds_it) {
    assert_int_equal(quota(), 0);
    put("membership", "0::/club/table\n");
    put("club/table/cpu.max", "max 100000\n");
    assert_int_equal(quota(), 0);
    put("club/table/cpu.max", "400000 100000\n");
    assert_int_equal(quota(), 4);
    put("club/cpu.max", "250000 100000\n");
    assert_int_equal(quota(), 3);
    put("cpu.max", "1000 100000\n");
    assert_int_equal(quota(), 1);
}

TEST(the_older_kind_of_group_is_read_too) {
    put("membership", "5:cpuset:/other\n4:cpu,cpuacct:/club\n");
    put("cpu/club/cpu.cfs_period_us", "100000\n");
    put("cpu/club/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(quota(), 0);
    put("cpu/club/cpu.cfs_quota_us", "200000\n");
    assert_int_equal(quota(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_tightest_quota_above_a_group_binds_it, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(the_older_kind_of_group_is_read_too, make_root,
                                        remove_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
