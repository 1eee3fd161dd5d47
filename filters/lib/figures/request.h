// What the user asks of a figure, and the choices that every kind makes from it.
#pragma once

#include "cli/options.h"
#include "data/labels.h"
#include "figures/figure.h"
#include "sniff/reading.h"

enum { MAX_NUMBER = 100, MAX_CHOSEN = 3 * MAX_NUMBER };

typedef struct {
    const char *input;
    bool is_input_named;
    Reading reading, label_reading, side_reading;
    const char *title;
    Strings items, categories;
    size_t number;
    double centre; // NAN if not given
    double level;  // of the intervals; NAN for 0.95
    const char *quantity;
    const char *labels, *core, *popularity, *stats, *intervals, *fit; // files, or NULL
} Request;

// Rows or columns, in the order in which they are drawn.
typedef struct {
    uint32_t ids[MAX_CHOSEN];
    size_t count;
} Choice;

// Adds the id unless it is there already, or the choice is full.
void choice_add(Choice *choice, uint32_t id);
// The names that were typed or, if there are none, the first `most`.
Choice choose(const Names *names, Strings typed, size_t most, const char *kind);
// The same, and says in the caption if some of `names` are left out, as in "The 20 largest of 250".
Choice choose_and_tell(Figure *figure, const Names *names, Strings typed, size_t most,
                       const char *kind);
// Fails if more names were typed for this option than the kind can draw.
void allow_at_most(Strings typed, size_t most, const char *option);

const char *name_of(Figure *figure, const Names *names, size_t id);
// With the first letter in upper case, if it is one of ASCII's.
const char *capitalised(Figure *figure, const char *text);

const char *interval_name(Figure *figure, const Request *request);

// A matrix whose columns are categories, such as affinities or centralities.
typedef struct {
    Matrix matrix;
    Labels labels;        // `items` is NULL without -l
    const Names *ranking; // the categories from the largest down, which gives them their colours
    bool is_centrality;
    const char *quantity; // what the values are called
    double neutral;
} Profiles;

Profiles read_profiles(const Request *request);
size_t column_rank(const Profiles *profiles, size_t column);
// The labels' id of a column's category, or NO_NAME.
uint32_t column_category(const Profiles *profiles, size_t column);
bool is_labelled(const Profiles *profiles, size_t row, size_t column);
// The rows named with --item, which may be left out where there are no more than `most` rows.
Choice choose_subjects(const Request *request, const Matrix *matrix, size_t most);
// Says in the caption which labels an item has.
void tell_labels(Figure *figure, const Profiles *profiles, size_t row);

Marker category_marker(size_t rank);
