// The text of --help, whose shape the man pages and the shell completion rely on.
#pragma once

#include "cli/program.h"

char *help_text(const Program *program, const Option *options);
