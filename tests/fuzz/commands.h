// The filters that a fuzz target holds.
#pragma once

#include "process.h"

void offer_filter(const char *name, Main *body);
