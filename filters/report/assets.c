#include "report/assets.h"

void add_style(Buffer *html)
{
    buffer_add(html, text_of(page_style));
}

void add_script(Buffer *html)
{
    buffer_add(html, text_of(page_script));
}
