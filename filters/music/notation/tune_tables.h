// A tune book as tables. Each tune is a piece, named by its title.
#pragma once

#include "music/notation/tune.h"
#include "tsv/writer.h"

// The notes table, with every tune played out.
void write_tune_notes(Writer *writer, const TuneBook *book);

// `piece title type key meter mode tune`. Settings of one tune, which have the same title and
// type, share a name in the last column.
void write_tune_list(Writer *writer, const TuneBook *book);
