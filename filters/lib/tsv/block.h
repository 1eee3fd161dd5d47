// Splits a block of whole rows into cells. Private to this folder.
#pragma once

#include "base/padded.h"
#include "tsv/feed.h"
#include "tsv/rows.h"
#include "tsv/schema.h"

// A schema, made ready for the inner loops.
typedef struct {
    const Schema *schema;
    Dialect dialect;
    size_t join_count;
    bool may_be_blank[256];          // by a row's first byte
    char header_start[NAME_PADDING]; // up to its first separator
    size_t header_length;
    uint64_t header_mask; // of those bytes in the first word
} Splitter;

typedef struct {
    Rows rows; // first, so that the block can be found from it
    size_t number;
    // The rows, then BLOCK_PADDING zeros, then the cells that are not as they stand there.
    Buffer text;
    size_t length; // of the rows
    size_t line_count;
    bool is_regular; // each line is a row of bare cells, and the breaks alone say where these are
    int32_t *breaks;
    size_t break_capacity;

    // For a block that is not regular.
    int32_t *before, *after;
    uint32_t *row_line; // from 0 at the block's first line
    size_t row_capacity;
    Cells careful;
    Buffer unquoted;
    size_t swallowing_line; // from 1; 0 if no row swallows others
    size_t remarks, short_rows;

    // A row of the wrong width ends the block, and is reported after the rows before it.
    size_t bad_width, bad_line;
} Block;

Splitter splitter_for(const Schema *schema);
// Fills in the block from its text.
void split_block(const Splitter *splitter, Block *block);
void block_free(Block *block);
