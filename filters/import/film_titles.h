// Finding the same film in two catalogues, by title and year.
#pragma once

#include "base/names.h"

// A new string that two spellings of one title share, with the year: it has no letter case,
// accents, punctuation or article, so "Matrix, The" and "The Matrix" agree.
char *film_key(Text title, Text year);

// The keys of a MovieLens title: "Postman, The (Postino, Il) (1994)" has one for each of its names,
// the main one first, and one for the whole. There are none without a year.
Names *movielens_keys(Text title);
