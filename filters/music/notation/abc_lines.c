#include "music/notation/abc_lines.h"

#include "music/notation/spelling.h"

static Text without_comment(Text text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '%')
            return (Text){text.bytes, i};
        i += text.bytes[i] == '\\';
    }
    return text;
}

char abc_field(Text line, Text *value)
{
    Scanner in = scan(line);
    char letter = peek(&in);
    if (take_string(&in, "%%")) {
        letter = 'I';
    } else {
        // A line may also open with a note and a repeat sign.
        bool is_music =
            (letter_number(letter) >= 0 || letter == 'z') && is_one_of(peek_at(&in, 2), "|:");
        if ((!is_letter(letter) && letter != '+') || peek_at(&in, 1) != ':' || is_music)
            return 0;
        in.at += 2;
    }
    *value = without_comment(unread(&in));
    return letter;
}

// Letters that are at most decorations. Music hardly ever has two in a row, and words do.
static bool is_unmusical(char c)
{
    c |= 0x20;
    return (c >= 'h' && c <= 't') || c == 'w' || c == 'y';
}

bool abc_is_prose(Text line)
{
    size_t letters = 0, pairs = 0;
    bool after_unmusical = false;
    Text inside = {0};
    for (Scanner in = scan(line); !at_end(&in) && *in.at != '%';) {
        char c = *in.at++;
        if (c == '"' || c == '!' || c == '+')
            take_until(&in, c, &inside);
        else if (c == '[' && peek_at(&in, 1) == ':' && !take_until(&in, ']', &inside))
            break;
        letters += is_letter(c);
        pairs += after_unmusical && is_unmusical(c);
        after_unmusical = is_unmusical(c);
    }
    return pairs * 8 > letters && (pairs > 2 || !text_has(line, '|'));
}
