// UTF-8 text, through utf8proc.
#pragma once

#include "base/text.h"

bool is_utf8(Text text);
// These take valid UTF-8 and return a new string.
// The form in which names are kept: trimmed, in NFC, and with a space for each control character.
char *normal_name(Text text);
// The same without letter case, for comparing.
char *folded_name(Text text);
