#include "batch/threads.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_first_line(const char *folder, const char *name, ShortText *line) {
    SCOPED_TEXT path = text_format("%s/%s", folder, name);
    FILE *file = fopen(text_string(&path), "r");
    bool found = file && fgets(line->text, sizeof line->text, file);
    if (file)
        fclose(file);
    return found;
}

static int quota_of_group(const char *folder) {
    ShortText first, second;
    long long quota = 0, period = 0;
    if (read_first_line(folder, "cpu.max", &first)) {
        char *rest = NULL;
        quota = strtoll(first.text, &rest, 10);
        period = strtoll(rest, NULL, 10);
    } else if (read_first_line(folder, "cpu.cfs_quota_us", &first) &&
               read_first_line(folder, "cpu.cfs_period_us", &second)) {
        quota = strtoll(first.text, NULL, 10);
        period = strtoll(second.text, NULL, 10);
    }
    if (quota <= 0 || period <= 0 || quota / period >= MOST_THREADS)
        return 0;
    return (int)((quota - 1) / period + 1);
}

static int tighter(int a, int b) {
    return a && b ? least(a, b) : a + b;
}

// A quota anywhere above a group binds it too.
static int quota_along(const char *root, const char *controller, char *group) {
    int cores = 0;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        SCOPED_TEXT folder = text_format("%s%s%s", root, controller, group);
        cores = tighter(cores, quota_of_group(text_string(&folder)));
    }
    return cores;
}

int cpu_quota(const char *root, const char *membership) {
    FILE *file = fopen(membership, "r");
    if (!file)
        return 0;
    int cores = 0;
    for (char line[4096]; fgets(line, sizeof line, file);) {
        char *group = strchr(line, '/');
        if (group && strncmp(line, "0::", 3) == 0)
            cores = tighter(cores, quota_along(root, "", group));
        else if (group && (strstr(line, ":cpu,") || strstr(line, ":cpu:") || strstr(line, ",cpu:")))
            cores = tighter(cores, quota_along(root, "/cpu", group));
    }
    fclose(file);
    return cores;
}

int default_threads(int sharing_cores, int sharing_quota) {
#ifdef _OPENMP
    int threads = least(omp_get_max_threads(), MOST_THREADS);
    if (getenv("OMP_NUM_THREADS"))
        return threads;
    int quota = cpu_quota("/sys/fs/cgroup", "/proc/self/cgroup");
    return tighter(greatest(threads / sharing_cores, 1),
                   quota ? greatest(quota / sharing_quota, 1) : 0);
#else
    (void)sharing_cores, (void)sharing_quota;
    return 1;
#endif
}
