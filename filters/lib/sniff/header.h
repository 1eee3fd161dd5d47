// Whether a table has a title, and a header.
#pragma once

#include "sniff/head.h"
#include "sniff/layout.h"
#include "sniff/reading.h"

#define SECOND_TABLE "this is the header of a second table; put each table in a file of its own"

// Gives the schema its columns and the place where its data starts, and passes the rows before it.
void find_header(Schema *schema, Head *head, Reading how, const Layout *layout);
