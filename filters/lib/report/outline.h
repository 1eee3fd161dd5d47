// What a page holds, line by line (docs/report.md).
#pragma once

#include "base/text.h"

typedef enum {
    LINE_TITLE,
    LINE_SECTION,
    LINE_HEADING,
    LINE_PARAGRAPH,
    LINE_CALLOUT,
    LINE_FIGURE,
    LINE_TABLE,
    LINE_COUNT,
    LINE_NOTES,
    LINE_SEARCH,
    LINE_EACH,
    LINE_END,
} LineKind;

typedef enum {
    SETTING_WHERE,
    SETTING_SORT,
    SETTING_ROWS,
    SETTING_COLUMNS,
    SETTING_GROUP,
    SETTING_GROUPS,
    SETTING_BAR,
    SETTING_MARK,
    SETTING_DECIMALS,
    SETTING_OF,
    SETTING_NEIGHBOURS,
    SETTING_FACTS,
    SETTING_FULL,
    SETTING_ORDER,
    SETTING_COUNT,
} Setting;

typedef struct {
    LineKind kind;
    const char *outline; // the file and line, for messages
    size_t number;
    char *file;
    char *settings[SETTING_COUNT]; // NULL where not given
    char *text;
} Line;

typedef struct {
    Line *lines;
    size_t count, capacity;
} Outline;

Outline read_outline(const char *path);
// Every figure and table in the current folder.
Outline folder_outline(void);
void line_free(Line *line);

double setting_number(const Line *line, Setting setting, double otherwise);
size_t setting_count(const Line *line, Setting setting, size_t otherwise);
