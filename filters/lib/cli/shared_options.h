// Rows of the option table that mean the same in every program.
#pragma once

#include "cli/inputs.h"
#include "cli/options.h"
#include "tables/table.h"

// clang-format off

// For every program that reads text.
#define ENCODING_OPTION \
    {"encoding", .value = "NAME", .text = &given.encoding, \
     .help = "the encoding of text that is not UTF-8 and has no byte order mark, such as cp1252"}

#define SEPARATOR_OPTION \
    {"separator", .value = "MARK", .text = &given.separator, \
     .help = "what stands between columns, such as tab, | or a space; by default each file tells"}

// For programs that read events, pairs or labels.
#define HEADER_OPTIONS \
    SEPARATOR_OPTION, \
    {"header", .flag = &given.header, .help = "the first row holds column names"}, \
    {"no-header", .flag = &given.no_header, .help = "the first row holds data"}

#define COLUMNS_OPTION \
    {"columns", .value = "ROLE=COLUMN,...", .text = &given.columns, \
     .help = "the input's columns, by name or number; A+B joins two"}

#define LABEL_COLUMNS_OPTION \
    {"label-columns", .value = "ROLE=COLUMN,...", .text = &given.label_columns, \
     .help = "the labels' columns, by name or number, as in item=1,category=3"}

// -l, whose file is then in given.labels, with the options that say how to read it.
#define LABEL_OPTIONS(is_required) \
    {"labels", 'l', "FILE", .text = &given.labels, .required = (is_required), \
     .help = "the table of items and their categories"}, \
    LABEL_COLUMNS_OPTION, \
    {"split", .value = "MARK|none", .text = &given.split, \
     .help = "what stands between the labels in a cell; by default the data tells"}, \
    {"min-votes", .value = "N", .count = &given.min_votes, .least = 1, \
     .help = "keep an item's label only if it has this many votes or rows"}, \
    {"top-categories", .value = "N", .count = &given.top_categories, .least = 1, \
     .help = "keep only the categories with most items (default: all, or 100 of a raw dump of tags)"}, \
    HEADER_OPTIONS

#define NAME_COLUMNS_OPTION \
    {"name-columns", .value = "ROLE=COLUMN,...", .text = &given.name_columns, \
     .help = "the titles' columns, by name or number, as in item=1,title=2"}

// For every program that takes --item. See given_titles().
#define NAMES_OPTIONS \
    {"names", .value = "FILE", .text = &given.names, \
     .help = "a table of ids and titles: type an item by either, and see titles"}, \
    NAME_COLUMNS_OPTION

#define MIN_SIZE_OPTION(target) \
    {"min-size", .value = "N", .count = (target), .least = 1, \
     .help = "drop categories with fewer labelled items"}

#define DEFAULT_DECAY 0.8
#define DECAY_OPTION(target) \
    {"decay", .value = "X", .number = (target), .most = 1, \
     .help = "the factor by which each entry between two items weakens their association"}

#define SEED_OPTION(target) \
    {"seed", .value = "N", .count = (target), .help = "the seed of the random numbers"}

// clang-format on
