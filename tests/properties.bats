# Seeded property tests of the core, in tests/tools. A failure names its round, and leaves the file.
load common

@test "a matrix and pairs read back as they were written, for any names and doubles" {
    check-round-trip 1
}

@test "sorting and merging agree with naive versions, in memory and through a file" {
    check-sorting 1
}

@test "a logistic fit ends at its optimum, though its first step overshoots" {
    check-logistic 1
}

@test "counting agrees with a look at every two entries, with any memory" {
    check-counting 1
}

@test "events in any dialect read as the clean table" {
    check-sniffing 1
}
