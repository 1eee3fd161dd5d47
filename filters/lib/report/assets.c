#include "report/assets.h"

// C11 has no #embed, so the assembler includes the files. scripts/report.mk tells make of them.
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n"                                                               \
            ".global " #name "\n" #name ":\n"                                                      \
            ".incbin \"filters/lib/report/" file "\"\n"                                            \
            ".byte 0\n"                                                                            \
            ".popsection")

EMBED(page_style, "page.css");
EMBED(search_script, "search.js");
