#include "report/assets.h"

// C11 has no #embed, so the assembler includes the files. scripts/report.mk tells make of them.
#define INCLUDE(file) ".incbin \"filters/report/web/" file "\"\n"
#define EMBED(name, files)                                                                         \
    __asm__(".pushsection .rodata\n.global " #name "\n" #name ":\n" files ".byte 0\n.popsection"); \
    extern const char(name)[]

// Each module comes after those that it imports.
// clang-format off
EMBED(page_style,
      INCLUDE("page.css")
      INCLUDE("explorer.css")
      INCLUDE("print.css"));
EMBED(page_script,
      INCLUDE("dom.js")
      INCLUDE("packed.js")
      INCLUDE("downloads.js")
      INCLUDE("tables.js")
      INCLUDE("data.js")
      INCLUDE("address.js")
      INCLUDE("matching.js")
      INCLUDE("search.js")
      INCLUDE("colours.js")
      INCLUDE("details.js")
      INCLUDE("panel.js")
      INCLUDE("scene.js")
      INCLUDE("camera.js")
      INCLUDE("dots.js")
      INCLUDE("lettering.js")
      INCLUDE("painter.js")
      INCLUDE("gestures.js")
      INCLUDE("map.js")
      INCLUDE("explorer.js")
      INCLUDE("main.js"));
// clang-format on

void add_style(Buffer *html)
{
    buffer_add(html, text_of(page_style));
}

void add_script(Buffer *html)
{
    bool is_import = false;
    for (Text rest = text_of(page_script), line; text_split(&rest, '\n', &line);) {
        is_import |= text_starts_with(line, "import ");
        if (!is_import) {
            buffer_add(html, line);
            buffer_add(html, text_of("\n"));
        }
        is_import &= !text_has(line, ';');
    }
}
