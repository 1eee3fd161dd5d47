// Kindred's only C++: simdjson has no interface for C. It keeps to what all versions from 2.2 have.
#include <algorithm>
#include <simdjson.h>

extern "C" {
#include "base/padded.h"
#include "import/json_parser.h"
}

namespace ondemand = simdjson::ondemand;

static_assert(JSON_PADDING >= simdjson::SIMDJSON_PADDING, "simdjson reads past the end");

#define NOT_JSON "this is not valid JSON; is the file whole?"

// A result of simdjson's, or else the end of the program.
template <typename T>
static inline T checked(simdjson::simdjson_result<T> result, const JsonText *source,
                        const char *place)
{
    if (result.error())
        json_fail(source, place,
                  result.error() == simdjson::MEMALLOC ? "out of memory; split the file"
                                                       : NOT_JSON);
    return std::move(result).value_unsafe();
}

static inline const char *visit_value(ondemand::value state, const JsonText *source, Text key,
                                      JsonVisitor *visit, void *context)
{
    JsonValue value = {source, state.raw_json_token().data(), key, &state};
    visit(context, &value);
    return value.start;
}

// simdjson first finds all strings, and does not say which is broken. None spans lines, so each
// line can be tried alone.
static void refuse_broken_string(ondemand::parser &parser, const JsonText *source)
{
    for (Text rest = source->text, line; text_split(&rest, '\n', &line);)
        if (text_has(line, '"'))
            checked(parser.iterate(line.bytes, line.length, line.length + JSON_PADDING), source,
                    line.bytes);
}

void json_parse(const JsonText *source, JsonVisitor *visit, void *context)
{
    // The parser's index is kept for the next text: fresh memory costs more than parsing does.
    static thread_local ondemand::parser parser;
    Text text = source->text;
    size_t capacity = text.length <= parser.capacity()
                          ? parser.capacity()
                          : std::min(2 * text.length, simdjson::SIMDJSON_MAXSIZE_BYTES);
    ondemand::document_stream values =
        checked(parser.iterate_many(text.bytes, text.length, capacity), source, text.bytes);
    for (auto at = values.begin(); at != values.end(); ++at) {
        if (at.error()) {
            refuse_broken_string(parser, source);
            json_fail(source, text.bytes, NOT_JSON);
        }
        const char *start = text.bytes + at.current_index();
        if (*start != '{' && *start != '[')
            json_fail(source, start, "this is not a JSON object or array; check the format");
        visit_value(checked((*at).get_value(), source, start), source, Text{"", 0}, visit, context);
    }
    if (size_t rest = values.truncated_bytes())
        json_fail(source, text.bytes + text.length - std::min(rest, text.length),
                  "the JSON stops short; is the file whole?");
}

// The next quote or backslash.
static inline const char *string_stop(const char *at)
{
    for (;; at += sizeof(Bytes))
        if (uint64_t stops = match_bits((load_bytes(at) == '"') | (load_bytes(at) == '\\')))
            return at + __builtin_ctzll(stops);
}

// A name that was cut short may end in half an emoji: a UTF-16 surrogate without its partner, which
// simdjson refuses. It becomes U+FFFD.
static void mend_surrogates(const char *at)
{
    auto is_half = [](const char *escape, const char *second_digits) {
        return escape[0] == '\\' && escape[1] == 'u' && (escape[2] | ' ') == 'd' &&
               strchr(second_digits, escape[3] | ' ');
    };
    for (; *at != '"'; at = string_stop(at + 2))
        if (is_half(at, "89ab") && is_half(at + 6, "cdef"))
            at += 6;
        else if (is_half(at, "89abcdef") && strspn(at + 2, "0123456789abcdefABCDEF") >= 4)
            std::copy_n("fffd", 4, const_cast<char *>(at) + 2);
}

// The string that starts at `at`, if it needs no copy because it has no escapes, as is usual.
static inline bool is_plain_string(const char *at, Text *string)
{
    const char *stop = string_stop(at);
    *string = text_between(at, stop);
    if (*stop != '"')
        mend_surrogates(stop);
    return *stop == '"';
}

static inline Text text_in(std::string_view view)
{
    return {view.data(), view.size()};
}

void json_each(JsonValue *value, char bracket, JsonVisitor *visit, void *context)
{
    const JsonText *source = value->source;
    const char *place = value->start;
    auto *state = static_cast<ondemand::value *>(value->state);
    Text key = {"", 0};
    if (*place == bracket && bracket == '[') {
        for (auto element : checked(state->get_array(), source, place))
            place = visit_value(checked(element, source, place), source, key, visit, context);
    } else if (*place == bracket) {
        // On the field itself, not its result, some versions want an argument for unescaped_key().
        for (auto field : checked(state->get_object(), source, place)) {
            if (!is_plain_string(checked(field.key(), source, place).raw(), &key))
                key = text_in(checked(field.unescaped_key(), source, place));
            place = visit_value(checked(field.value(), source, place), source, key, visit, context);
        }
    }
}

Text json_text(JsonValue *value)
{
    const JsonText *source = value->source;
    const char *place = value->start;
    auto *state = static_cast<ondemand::value *>(value->state);
    Text text = {"", 0};
    if (*place == '"') {
        if (is_plain_string(place + 1, &text)) // still taken, or a stray colon would make it a key
            checked(state->get_raw_json_string(), source, place);
        else
            text = text_in(checked(state->get_string(), source, place));
    } else if (*place == '[') {
        ondemand::array array = checked(state->get_array(), source, place);
        text = text_in(checked(array.raw_json(), source, place));
    } else if (*place != '{') {
        text = text_trim(text_in(state->raw_json_token()));
        if (text_is(text, "null") || text_is(text, "NaN"))
            return text_of("");
        // Numbers keep their spelling, since an id may have more digits than a double.
        if (strspn(place, "-+.eE0123456789") < text.length && !text_is_among(text, "true false"))
            json_fail(source, place, NOT_JSON);
    }
    return text_trim(text);
}
