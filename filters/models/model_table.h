// Models as tables. People keep these files, so version 1 (docs/models.md) must always be read.
#pragma once

#include "models/model.h"
#include "sniff/reading.h"

void print_model(const Model *model);
Model read_model(const char *path, Reading how);
