// Why the columns of a table cannot be told, as new strings that also say what to do.
#pragma once

#include "sniff/layout.h"

// NULL unless the table looks like another kind than the layout's.
char *other_kind_message(const Layout *layout, Head *head);
char *unassigned_message(const Layout *layout, Head *head);
