// A list as a programming language prints it. Python's are not JSON, so a JSON parser will not do.
#pragma once

#include "sniff/cell_lists.h"

bool opens_list(Text cell);
// Visits the names in a cell that opens a list, if `visit` is not NULL. False if the list is
// broken, or holds an object without a name.
bool split_brackets(Text cell, PartVisitor *visit, void *context);
