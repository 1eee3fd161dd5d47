// The reader's insides. Private to this folder.
#pragma once

#include "base/threads.h"
#include "tables/table.h"
#include "tsv/dialect.h"
#include "tsv/source.h"

// Readable bytes after a block's text, for loads of a fixed width.
enum { BLOCK_PADDING = 128, MAX_JOINED = 8 };

#define NO_ROWS "the input is empty; expected a table of %s"

// A column made of several, as in list=date+program. It follows the table's own in each row.
typedef struct {
    size_t count, columns[MAX_JOINED];
} Join;

// Whole rows of text, and what they split into.
typedef struct {
    Rows rows; // first, so that the block can be found from it
    size_t number;
    Buffer
        text; // the rows, then BLOCK_PADDING zeros, then the cells that are not as they stand there
    size_t length; // of the rows
    Buffer unquoted;
    size_t line_count;
    bool is_regular; // each line is a row of bare cells, and the breaks alone say where these are
    int32_t *before, *after;
    uint32_t *row_line; // from 0 at the block's first line
    size_t row_capacity;
    int32_t *breaks;
    size_t break_capacity;
    Cells careful;
    size_t swallowing_line; // from 1; 0 if no row swallows others

    // A row of the wrong width ends the block, and is reported after the rows before it.
    size_t bad_width, bad_line;
} Block;

struct Table {
    const char *file;
    Layout layout;
    Reading how;
    const char *encoding_advice;

    Dialect dialect;
    bool *has_decimal_commas; // for each column
    uint8_t *contents;        // for table_contents()
    char **header;            // NULL without one
    Text *header_cells;       // as they stand in the file, to know a repeated header by
    char header_start[4];
    bool is_odd_start[256]; // bytes that may start a blank row
    size_t role_column[MAX_ROLES];
    bool is_chosen[MAX_ROLES];
    Join joins[MAX_ROLES];
    size_t join_count;

    pthread_mutex_t source_lock;
    Source *source;
    Buffer unread;
    bool at_end;
    size_t blocks_read;

    Turns *turns;
    size_t lines_done, rows_done; // before the block whose turn it is
    Block current;                // for table_next()
};

// Finds the dialect, the header and the columns from the table's first whole lines. Returns the
// number of bytes that precede the data.
size_t read_head(Table *table, Text head);

// `line` is that of the text's start.
void require_utf8(const Table *table, Text text, size_t line);

// With a decimal point or comma.
bool is_number(Text cell);

// In the way of Role.usual.
bool is_usual_name(const char *usual, Text name);
// Whether the names in this row, with the user's choices, fill every role that is needed.
bool names_are_known(const Layout *layout, const Cells *row);
// Gives each role its column. `first` is the first row of data, and may be empty.
void assign_columns(Table *table, const Cells *first, size_t line);

void split_block(const Table *table, Block *block);
