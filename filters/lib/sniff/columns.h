// Which column fills which role: by the user's choice, else by the items that it holds, else by
// name, else by position.
#pragma once

#include "sniff/head.h"
#include "sniff/layout.h"

void find_columns(Schema *schema, Head *head, const Layout *layout);
