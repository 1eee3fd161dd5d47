#include "report/assets.h"

// C11 has no #embed, so the assembler includes the files. scripts/report.mk tells make of them.
#define INCLUDE(file) ".incbin \"filters/lib/report/" file "\"\n"
#define EMBED(name, files)                                                                         \
    __asm__(".pushsection .rodata\n.global " #name "\n" #name ":\n" files ".byte 0\n.popsection"); \
    extern const char(name)[]

// Each module comes after those that it imports.
// clang-format off
EMBED(page_style,
      INCLUDE("style/page.css")
      INCLUDE("style/explorer.css")
      INCLUDE("style/print.css"));
EMBED(page_script,
      INCLUDE("script/dom.js")
      INCLUDE("script/packed.js")
      INCLUDE("script/downloads.js")
      INCLUDE("script/tables.js")
      INCLUDE("script/data.js")
      INCLUDE("script/address.js")
      INCLUDE("script/matching.js")
      INCLUDE("script/search.js")
      INCLUDE("script/colours.js")
      INCLUDE("script/details.js")
      INCLUDE("script/panel.js")
      INCLUDE("script/scene.js")
      INCLUDE("script/camera.js")
      INCLUDE("script/dots.js")
      INCLUDE("script/lettering.js")
      INCLUDE("script/painter.js")
      INCLUDE("script/gestures.js")
      INCLUDE("script/map.js")
      INCLUDE("script/explorer.js")
      INCLUDE("script/main.js"));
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
