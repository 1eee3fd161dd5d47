// What a page holds, line by line (docs/page.md).
#pragma once

#include "base/text.h"

typedef enum {
    LINE_TITLE,
    LINE_SECTION,
    LINE_FOLD,
    LINE_HEADING,
    LINE_PARAGRAPH,
    LINE_CALLOUT,
    LINE_POINT,
    LINE_FIGURE, // the first of those that name a file
    LINE_TABLE,
    LINE_COUNT,
    LINE_NOTES,
    LINE_FILES,
    LINE_SEARCH,
    LINE_MAP,
    LINE_INTERVALS,
    LINE_DETAIL,
    LINE_CAUTION,
    LINE_EACH,
    LINE_SAY, // its text is the line after it, as is that of the next
    LINE_UNLESS,
    LINE_INCLUDE,
    LINE_WORDS, // the first of those that need no file
    LINE_ELSE,
    LINE_END,
} LineKind;

typedef enum {
    SETTING_WHERE,
    SETTING_AND,
    SETTING_SORT,
    SETTING_ROWS,
    SETTING_SKIP,
    SETTING_COLUMNS,
    SETTING_GROUP,
    SETTING_GROUPS,
    SETTING_BAR,
    SETTING_MARK,
    SETTING_DECIMALS,
    SETTING_TITLE,
    SETTING_OF,
    SETTING_NEIGHBOURS,
    SETTING_FACTS,
    SETTING_FULL,
    SETTING_ORDER,
    SETTING_RELATED,
    SETTING_PLOT,
    SETTING_MEMBERS,
    SETTING_LABEL,
    SETTING_COLOUR,
    SETTING_SIZE,
    SETTING_BY,
    SETTING_ITEM, // these three in the order of Noun
    SETTING_CATEGORY,
    SETTING_LIST,
    SETTING_COUNT,
} Setting;

typedef struct {
    LineKind kind;
    const char *outline; // the file and line, for messages
    size_t number;
    char *file;
    char *settings[SETTING_COUNT]; // NULL where not given
    char *text;
    char *html;     // the text with its markup, once the outline is expanded
    bool is_of_row; // made by @each or @say from the rows of a table
} Line;

typedef struct {
    Line *lines;
    size_t count, capacity;
} Outline;

Outline read_outline(const char *path);
// Every figure and table in the current folder.
Outline folder_outline(void);
void outline_add(Outline *outline, Line line);
// NULL if there is none.
const Line *first_line(const Outline *outline, LineKind kind);

double setting_number(const Line *line, Setting setting, double otherwise);
size_t setting_count(const Line *line, Setting setting, size_t otherwise);
// Whether a setting that takes only this word is given.
bool setting_is(const Line *line, Setting setting, const char *word);
