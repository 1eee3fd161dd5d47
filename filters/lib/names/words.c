#include "names/words.h"

#include <ctype.h>
#include <strings.h>

// SINGULAR/PLURAL and perhaps /VERB, after PART= where a column's name has another word for it. The
// first that is found wins, so track_artist holds artists and playlist_owner playlists.
static const char *const known[NOUN_COUNT] = {
    [NOUN_ITEM] = "artist/artists/played band/bands/played author/authors track/tracks/played "
                  "song/songs/played album/albums/played tune/tunes/played piece/pieces "
                  "film/films/watched movie=film/films/watched anime/anime/watched "
                  "series/series/watched show/shows/watched podcast/podcasts/played "
                  "video/videos/watched book/books/read isbn=book/books/read game/games/played "
                  "product/products/bought sku=product/products/bought ingredient/ingredients/used "
                  "recipe/recipes article/articles/read paper/papers package/packages/used",
    [NOUN_CATEGORY] = "genre/genres aisle/aisles department/departments style/styles mood/moods "
                      "topic/topics subject/subjects cuisine/cuisines shelf/shelves mode/modes "
                      "tag/tags group/groups writer/writers artist/artists playlist/playlists",
    [NOUN_LIST] = "playlist/playlists/played basket/baskets/bought cart=basket/baskets/bought "
                  "order/orders/bought invoice/invoices/bought receipt/receipts/bought "
                  "transaction/transactions/bought session/sessions recipe/recipes "
                  "customer/customers/bought listener/listeners reader/readers user/users",
};

Words plain_words(void)
{
    return (Words){{text_of("item"), text_of("category"), text_of("list")},
                   {text_of("items"), text_of("categories"), text_of("lists")},
                   .verb = text_of("listed")};
}

void set_word(Words *words, Noun noun, Text forms)
{
    words->are_chosen = true;
    text_split(&forms, '/', &words->singular[noun]);
    text_split(&forms, '/', &words->plural[noun]);
    words->verb = forms.length > 0 ? forms : words->verb;
}

// At the start of a word: movieId and top_tags have their nouns, but vintage has no tag.
static bool has_part(Text name, Text part)
{
    for (const char *at = name.bytes; at + part.length <= name.bytes + name.length; at++)
        if ((at == name.bytes || !isalpha((unsigned char)at[-1]) || isupper((unsigned char)*at)) &&
            strncasecmp(at, part.bytes, part.length) == 0)
            return true;
    return false;
}

void choose_word(Words *words, Noun noun, Text name)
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

static bool ends_with_one(const Buffer *out)
{
    Text text = text_trim(buffer_text(out));
    const char *end = text.bytes + text.length;
    return text.length > 0 && end[-1] == '1' && (text.length == 1 || end[-2] == ' ');
}

// The page's own word for a plain one, or no text.
static Text word_for(Text name, const Words *words, bool is_one)
{
    const Words plain = plain_words();
    for (size_t noun = 0; noun < NOUN_COUNT; noun++) {
        bool is_plural = text_is_like(name, plain.plural[noun].bytes);
        if (is_plural || text_is_like(name, plain.singular[noun].bytes))
            return is_plural && !is_one ? words->plural[noun] : words->singular[noun];
    }
    return text_is_like(name, plain.verb.bytes) ? words->verb : (Text){0};
}

// False if the text between the brackets is none of the words.
static bool add_word(Buffer *out, Text text, const Words *words)
{
    Text name = text, article = {0};
    if (text_has(text, ' '))
        text_split(&name, ' ', &article);
    Text word = word_for(name, words, ends_with_one(out));
    if (word.length == 0 || (article.bytes && !text_is_like_any(article, "a an")))
        return false;
    size_t start = out->length;
    if (article.bytes) // going by the letters, but for "a user"
        buffer_add(out, text_of(strchr("aeio", word.bytes[0]) ? "an " : "a "));
    buffer_add(out, word);
    if (isupper((unsigned char)text.bytes[0]))
        out->bytes[start] = (char)toupper((unsigned char)out->bytes[start]);
    return true;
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
