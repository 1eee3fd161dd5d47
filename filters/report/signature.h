// A page carries a checksum of itself, so that one that was edited is never replaced.
#pragma once

#include "base/text.h"

#define PAGE_FILE "index.html"
#define MARK "<meta name=\"generator\" content=\"Kindred\""
#define UNSIGNED_MARK MARK " data-crc32=\"00000000\">\n"

// Fills in the page's UNSIGNED_MARK.
void sign_page(Buffer *page);
// Fails unless the page in the current folder is missing, or is as Kindred wrote it.
void check_page(const char *folder);
