// The text of --help, whose shape the man pages and the shell completion rely on.
#pragma once

#include "cli/options.h"

void print_help(const Program *program, const Option *options);
void print_version(const Program *program);

static inline bool option_allows(const Option *option, double value)
{
    return value >= option->least && (option->most == 0 || value <= option->most);
}
