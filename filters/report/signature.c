#include "report/signature.h"

#include "base/messages.h"
#include "base/output.h"
#include "report/packing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <zlib.h>

#define BEFORE_DIGITS MARK " data-crc32=\""
enum { DIGITS = 8 };

static char *digits_in(const Buffer *page)
{
    char *mark = strstr(page->bytes, BEFORE_DIGITS);
    return mark && strlen(mark) > strlen(BEFORE_DIGITS) + DIGITS ? mark + strlen(BEFORE_DIGITS)
                                                                 : NULL;
}

// The checksum is that of the page with zeros in its place.
void sign_page(Buffer *page)
{
    char *digits = memset(digits_in(page), '0', DIGITS);
    sprintf(digits, "%08lx", crc32_z(0, (const Bytef *)page->bytes, page->length));
    digits[DIGITS] = '"';
}

// 0.1.0 named no generator, but all its pages have one style sheet.
static bool is_own(Text start)
{
    return text_holds(start, MARK) ||
           text_holds(start, "</title>\n<style>\n:root {\n  --ink: #1f2429; --soft: #5c6670;");
}

// A page from before 0.3.0 has no checksum, but a pipeline wrote its list of results after it.
static bool is_edited(const struct stat *status)
{
    struct stat results;
    Buffer page = read_whole(PAGE_FILE);
    char *digits = digits_in(&page), written[DIGITS];
    if (digits) {
        memcpy(written, digits, DIGITS);
        sign_page(&page);
    }
    bool differs = digits ? memcmp(written, digits, DIGITS) != 0
                          : stat(".results", &results) == 0 && status->st_mtime > results.st_mtime;
    free(page.bytes);
    return differs;
}

void check_page(const char *folder)
{
    check_output(PAGE_FILE, (OutputKind){.is_own = is_own});
    struct stat status;
    if (stat(PAGE_FILE, &status) == 0 && status.st_size > 0 && is_edited(&status))
        fail_at(folder, 0, PAGE_FILE " was edited since Kindred wrote it; rename it, or remove it");
}
