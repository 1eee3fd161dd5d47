#include "report/words.h"

#include <ctype.h>
#include <strings.h>

// SINGULAR/PLURAL, after PART= where a column's name has another word for it. The first that is
// found wins, so track_artist holds artists and playlist_owner playlists.
static const char *const known[NOUN_COUNT] = {
    [NOUN_ITEM] = "artist/artists band/bands author/authors track/tracks song/songs album/albums "
                  "tune/tunes piece/pieces film/films movie=film/films anime/anime series/series "
                  "show/shows podcast/podcasts video/videos book/books isbn=book/books game/games "
                  "product/products sku=product/products ingredient/ingredients recipe/recipes "
                  "article/articles paper/papers package/packages",
    [NOUN_CATEGORY] = "genre/genres aisle/aisles department/departments style/styles mood/moods "
                      "topic/topics subject/subjects cuisine/cuisines shelf/shelves mode/modes "
                      "tag/tags group/groups writer/writers artist/artists",
    [NOUN_LIST] = "playlist/playlists basket/baskets cart=basket/baskets order/orders "
                  "invoice/invoices receipt/receipts transaction/transactions session/sessions "
                  "recipe/recipes customer/customers listener/listeners reader/readers user/users",
};

Words plain_words(void)
{
    return (Words){{text_of("item"), text_of("category"), text_of("list")},
                   {text_of("items"), text_of("categories"), text_of("lists")},
                   .are_chosen = false};
}

void set_word(Words *words, Noun noun, Text forms)
{
    words->are_chosen = true;
    text_split(&forms, '/', &words->singular[noun]);
    words->plural[noun] = forms;
}

// At the start of a word: movieId and top_tags have their nouns, but vintage has no tag.
static bool has_part(const char *name, Text part)
{
    for (const char *at = name; *at; at++)
        if ((at == name || !isalpha((unsigned char)at[-1]) || isupper((unsigned char)*at)) &&
            strncasecmp(at, part.bytes, part.length) == 0)
            return true;
    return false;
}

void choose_word(Words *words, Noun noun, const char *name)
{
    words->are_chosen = true;
    for (Text rest = text_of(known[noun]), entry; text_split(&rest, ' ', &entry);) {
        Text part = {entry.bytes, strcspn(entry.bytes, "=/")};
        if (has_part(name, part)) {
            if (entry.bytes[part.length] == '=')
                text_split(&entry, '=', &part);
            set_word(words, noun, entry);
            return;
        }
    }
}

// Going by the letters, but for "a user".
static const char *article_for(Text word)
{
    return word.length > 0 && strchr("aeio", word.bytes[0]) ? "an " : "a ";
}

static bool ends_with_one(const Buffer *out)
{
    Text text = text_trim(buffer_text(out));
    const char *end = text.bytes + text.length;
    return text.length > 0 && end[-1] == '1' && (text.length == 1 || end[-2] == ' ');
}

// False if the text between the brackets is none of the words.
static bool add_word(Buffer *out, Text text, const Words *words)
{
    Text name = text, article = {0};
    if (text_has(text, ' '))
        text_split(&name, ' ', &article);
    if (article.bytes && !text_is_like_any(article, "a an"))
        return false;
    const Words plain = plain_words();
    for (size_t noun = 0; noun < NOUN_COUNT; noun++) {
        bool is_plural = text_is_like(name, plain.plural[noun].bytes);
        if (!is_plural && !text_is_like(name, plain.singular[noun].bytes))
            continue;
        Text word = is_plural && !ends_with_one(out) ? words->plural[noun] : words->singular[noun];
        size_t start = out->length;
        buffer_add(out, text_of(article.bytes ? article_for(word) : ""));
        buffer_add(out, word);
        if (isupper((unsigned char)text.bytes[0]))
            out->bytes[start] = (char)toupper((unsigned char)out->bytes[start]);
        return true;
    }
    return false;
}

void add_worded(Buffer *out, Text text, const Words *words)
{
    for (Text piece; text_split(&text, '[', &piece);) {
        buffer_add(out, piece);
        if (!text.bytes)
            break;
        Text rest = text;
        text_split(&rest, ']', &piece);
        if (words->are_chosen && rest.bytes && add_word(out, piece, words))
            text = rest;
        else
            buffer_add(out, text_of("["));
    }
}
