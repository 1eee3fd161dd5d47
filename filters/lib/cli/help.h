// The text of --help, whose shape the man pages and the shell completion rely on.
#pragma once

#include "cli/program.h"

void print_help(const Program *program, const Option *options);
void print_version(const Program *program);
