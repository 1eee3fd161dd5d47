// container-limits ROOT: the cores and bytes that the control groups below ROOT allow.
#include "base/cgroup.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    return argc != 2 || printf("%g %.0f\n", cgroup_cores(argv[1]), cgroup_memory(argv[1])) < 0;
}
