// A set of names, numbered from 0 in the order in which they were added.
#pragma once

#include "base/padded.h"

#include <stdint.h>

#define NO_NAME UINT32_MAX

typedef struct Names Names;

Names *names_new(void);
// Makes room for this many in all, which spares growing step by step. Not from several threads.
void names_reserve(Names *names, size_t count);
void names_free(Names *names);
size_t names_count(const Names *names);
// The memory that the set takes up.
size_t names_size(const Names *names);
// The bytes end with a NUL, are padded, and stay where they are until the set is freed.
Text names_get(const Names *names, size_t id);

// Finding and adding are safe from any thread, but ids then follow the threads' timing.
uint32_t names_add(Names *names, Text name);
uint32_t names_find(const Names *names, Text name);
uint32_t names_find_one_padded(const Names *names, Text name);
// Finds up to NAME_BATCH at once, several times as fast.
enum { NAME_BATCH = 256 };
void names_find_padded(const Names *names, const Text *wanted, size_t count, uint32_t *ids);
// Faster still: replaces numbers by the ids of the names that spell them plainly. False if they are
// too large for that.
bool names_find_numbers(const Names *names, uint32_t *values, size_t count);
// Makes another spelling find the name with this id.
void names_add_spelling(Names *names, Text spelling, uint32_t id);

// A new array of the ids in the byte order of their names.
uint32_t *names_order(const Names *names);
// Renumbers the names in byte order. Returns a new array that maps each old id to its new one.
uint32_t *names_sort(Names *names);
