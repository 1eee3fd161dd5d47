load common

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

@test "without control groups, or without limits, there is no limit" {
    [ "$(container-limits .)" = 'inf inf' ]
    put proc/self/cgroup 0::/
    put sys/fs/cgroup/cpu.max 'max 100000'
    put sys/fs/cgroup/memory.max max
    [ "$(container-limits .)" = 'inf inf' ]
}

@test "version 2: the least limit of a group and those above it" {
    put proc/self/cgroup 0::/jobs/mine
    put sys/fs/cgroup/jobs/mine/cpu.max '400000 100000'
    put sys/fs/cgroup/jobs/cpu.max '75000 50000'
    put sys/fs/cgroup/jobs/mine/memory.max 1000000
    put sys/fs/cgroup/memory.max 2000000
    [ "$(container-limits .)" = '1.5 1000000' ]
}

@test "version 1: a container sees its own group as the root" {
    put proc/self/cgroup 5:cpuset:/other 4:cpu,cpuacct:/docker/abc 3:memory:/docker/abc 0::/
    put sys/fs/cgroup/cpu/cpu.cfs_quota_us 200000
    put sys/fs/cgroup/cpu/cpu.cfs_period_us 100000
    put sys/fs/cgroup/cpu/other/cpu.cfs_quota_us 100000
    put sys/fs/cgroup/cpu/other/cpu.cfs_period_us 100000
    put sys/fs/cgroup/memory/memory.limit_in_bytes 5000000
    [ "$(container-limits .)" = '2 5000000' ]
    put sys/fs/cgroup/cpu/cpu.cfs_quota_us -1
    [ "$(container-limits .)" = 'inf 5000000' ]
}
