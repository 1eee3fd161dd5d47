// Parses the command line by a program's table of options.
#pragma once

#include "cli/program.h"

// Fills the options' targets and returns the operands. Usage errors, --help and --version end the
// program.
Strings parse_arguments(const Program *program, int argc, char **argv);

// The operands after the first `skip`, as input files: "-", standard input, if there are none.
Strings input_files(Strings operands, size_t skip);
// The same for a program that reads one table; more are a usage error.
const char *input_file(Strings operands, size_t skip);
