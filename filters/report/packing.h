// Files and data inside the page.
#pragma once

#include "base/text.h"

// All of a file, with a NUL after it. That it cannot be read is an error.
Buffer read_whole(const char *path);
void add_base64(Buffer *html, Text bytes);
// An element that holds the bytes deflated, for unpack() in web/packed.js to find by this name.
void add_packed(Buffer *html, const char *name, Text bytes);
