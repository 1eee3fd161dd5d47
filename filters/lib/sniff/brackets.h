// A list as a programming language prints it. Python's are not JSON, so a JSON parser will not do.
#pragma once

#include "base/text.h"

// Gets a trimmed part, which is not empty and is valid only during the call.
typedef void PartVisitor(void *context, Text part);

bool opens_list(Text cell);
// It has a comma or quotes, as `[unknown]` has not, and is not broken.
bool is_whole_list(Text cell);
// `[]`, R's `character(0)`, Python's `set()` and the like.
bool is_empty_list(Text cell);
// Visits the names in a cell that opens a list, if `visit` is not NULL. False if the list is
// broken, or holds an object without a name.
bool split_brackets(Text cell, PartVisitor *visit, void *context);
