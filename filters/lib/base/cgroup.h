// What a container, or a scheduler's job, allows this process: the limits of its Linux control
// groups, of either version. Each is INFINITY where there is none.
#pragma once

// `root` is "", or for a test, a folder that stands for /.
double cgroup_memory(const char *root);
// The CPU quota, in cores.
double cgroup_cores(const char *root);
