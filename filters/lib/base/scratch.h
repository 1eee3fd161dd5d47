// Open files that have no name, and so are gone after any exit.
#pragma once

// TMPDIR, or /tmp.
const char *scratch_folder(void);
// A descriptor of a new file in that folder, or -1 with errno set.
int scratch_file(void);
// The same, but in memory where the system offers that. Failure ends the program.
int memory_file(void);
