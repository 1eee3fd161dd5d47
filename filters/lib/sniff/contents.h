// What the first rows of data hold in each column.
#pragma once

#include "sniff/head.h"
#include "sniff/layout.h"

// Words, numbers, and decimal commas.
void find_contents(Schema *schema, Head *head);
// Ids that are whole numbers. pandas writes 12.0 for those wherever one is missing.
void find_whole_ids(Schema *schema, Head *head, const Layout *layout);
