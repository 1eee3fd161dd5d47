// What a page calls its items, categories and lists: artists, genres and playlists, say.
#pragma once

#include "base/text.h"

typedef enum { NOUN_ITEM, NOUN_CATEGORY, NOUN_LIST, NOUN_COUNT } Noun;

typedef struct {
    Text singular[NOUN_COUNT], plural[NOUN_COUNT];
    Text verb;       // what the lists do with items: played, bought
    bool are_chosen; // until then, square brackets are ordinary text
} Words;

Words plain_words(void);
// From SINGULAR/PLURAL or SINGULAR/PLURAL/VERB, which must outlive the words.
void set_word(Words *words, Noun noun, Text forms);
// From a column's name, such as movieId. One that holds no known noun changes nothing.
void choose_word(Words *words, Noun noun, Text name);
// Adds the text with the words in place of [item], [Items], [a category], [listed] and the like.
void add_worded(Buffer *out, Text text, const Words *words);
