// The scripts in plots/, and the call to gnuplot. `program` is argv[0], beside whose folder they
// lie.
#pragma once

#include "plot/figure.h"

// Prints plots/NAME.gp.
void print_script(const char *program, const char *name);

// Has plots/KIND.gp draw the table. The path, which gnuplot never sees, is written only if that
// succeeds; NULL is standard output. gnuplot's warnings become notes.
void draw_table(const char *program, const char *kind, const char *table, const Canvas *canvas,
                const char *path);
