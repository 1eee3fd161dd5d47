#include "base/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The first or second number in a file. NAN if there is none, or for "max" and -1, which are no
// limit.
static double number_in(const char *folder, const char *name, int position)
{
    char path[2 * PATH_MAX], words[2][32] = {"", ""};
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return NAN;
    int count = fscanf(file, "%31s %31s", words[0], words[1]);
    fclose(file);
    double number = count > position ? strtod(words[position], NULL) : 0;
    return number > 0 ? number : NAN;
}

static double limit_in(const char *folder, const char *controller, int version)
{
    if (strcmp(controller, "memory") == 0)
        return number_in(folder, version == 2 ? "memory.max" : "memory.limit_in_bytes", 0);
    return version == 2 ? number_in(folder, "cpu.max", 0) / number_in(folder, "cpu.max", 1)
                        : number_in(folder, "cpu.cfs_quota_us", 0) /
                              number_in(folder, "cpu.cfs_period_us", 0);
}

// The least limit of the process's group and of those above it.
static double least_limit(const char *root, const char *controller)
{
    char path[PATH_MAX], wanted[32];
    snprintf(wanted, sizeof wanted, ",%s,", controller);
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(path, "r");
    if (!groups)
        return INFINITY;
    double least = INFINITY;
    // A line is "0::/GROUP" in version 2, and "ID:CONTROLLER,...:/GROUP" in version 1.
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        int version = strncmp(line, "0::", 3) == 0 ? 2 : 1;
        char *group = strchr(line, '/');
        for (char *at = line; group && at < group; at++)
            *at = (char)(*at == ':' ? ',' : *at);
        if (!group || (version == 1 && !strstr(line, wanted)))
            continue;
        for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
            *end = '\0';
            snprintf(path, sizeof path, "%s/sys/fs/cgroup/%s%s", root,
                     version == 1 ? controller : ".", group);
            double limit = limit_in(path, controller, version);
            least = limit < least ? limit : least;
        }
    }
    fclose(groups);
    return least;
}

double cgroup_memory(const char *root)
{
    return least_limit(root, "memory");
}

double cgroup_cores(const char *root)
{
    return least_limit(root, "cpu");
}
