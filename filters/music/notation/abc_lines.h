// What kind of thing a line of an ABC file is.
#pragma once

#include "base/text.h"

// The letter of a field line such as "K:G", with its value less any comment; else 0. A
// %%directive is the field I.
char abc_field(Text line, Text *value);

// Whether a line that is no field is words, which would otherwise be read as notes.
bool abc_is_prose(Text line);
