// UTF-8 text, through utf8proc.
#pragma once

#include "base/text.h"

// Valid UTF-8 without a NUL.
bool is_utf8(Text text);
// How far the text is so.
size_t utf8_length(Text text);
// Printable ASCII with no space at either end, and so in normal form as it stands.
bool is_plain_name(Text text);
// The same with the Latin letters from U+00C0 to U+02FF, none of which NFC changes or joins.
bool is_plain_latin_name(Text text);

// These take valid UTF-8 and return a new string.
// The form in which names are kept: trimmed, in NFC, and with a space for each control character or
// no-break space.
char *normal_name(Text text);
// For loose comparing: without letter case, full-width forms, curly quotes or a final full stop.
char *folded_name(Text text);
