// Kindred's only C++: simdjson has no interface for C.
#include <simdjson.h>

extern "C" {
#include "import/json_parser.h"
}

namespace ondemand = simdjson::ondemand;

static_assert(JSON_PADDING >= simdjson::SIMDJSON_PADDING, "simdjson reads past the end");

struct JsonValue {
    ondemand::value value;
    const JsonDocument *document;
    const char *start;
};

[[noreturn]] static void json_fail_at(const JsonDocument *document, const char *place,
                                      const char *reason)
{
    document->fail(document, place, reason);
    abort();
}

// A result of simdjson's, or else the end of the program.
template <typename T>
static T checked(simdjson::simdjson_result<T> result, const JsonDocument *document,
                 const char *place)
{
    simdjson::error_code error = result.error();
    if (error)
        json_fail_at(document, place,
                     error == simdjson::MEMALLOC ? "out of memory; split the file"
                                                 : "this is not valid JSON; is the file whole?");
    return std::move(result).value_unsafe();
}

static JsonValue wrapped(ondemand::value value, const JsonDocument *document)
{
    return {value, document, value.raw_json_token().data()};
}

void json_parse(const JsonDocument *document, JsonVisitor *visit, void *context)
{
    // The parser's index is kept for the next document: fresh memory costs more than parsing does.
    static thread_local ondemand::parser parser;
    Text text = document->text;
    if (text.length > parser.capacity() &&
        parser.allocate(std::min(text.length + text.length / 2, simdjson::SIMDJSON_MAXSIZE_BYTES)))
        json_fail_at(document, nullptr, "out of memory; split the file");

    ondemand::document root = checked(
        parser.iterate(text.bytes, text.length, text.length + JSON_PADDING), document, nullptr);
    JsonValue value = wrapped(checked(root.get_value(), document, text.bytes), document);
    visit(context, text_of(""), &value);

    // Whatever the visitor left unread, the value must end where the text does.
    if (root.current_depth() > 0) {
        root.rewind();
        checked(root.raw_json(), document, nullptr);
    }
    const char *rest = nullptr;
    if (!root.current_location().get(rest))
        json_fail_at(document, rest, "more follows the JSON value; start each on a new line");
}

JsonKind json_kind(JsonValue *value)
{
    return *value->start == '{' ? JSON_OBJECT : *value->start == '[' ? JSON_ARRAY : JSON_SCALAR;
}

// Nearly every key is free of escapes, and then needs no copy. Only on the result, not on the field
// itself, has unescaped_key() the same arguments in every version of simdjson.
static Text key_of(simdjson::simdjson_result<ondemand::field> &field, const JsonDocument *document,
                   const char *place)
{
    const char *start = checked(field.key(), document, place).raw(), *end = start;
    while (*end != '"' && *end != '\\')
        end++;
    if (*end == '"')
        return text_between(start, end);
    std::string_view key = checked(field.unescaped_key(), document, start);
    return {key.data(), key.size()};
}

void json_each(JsonValue *value, JsonKind kind, JsonVisitor *visit, void *context)
{
    const JsonDocument *document = value->document;
    const char *place = value->start;
    if (json_kind(value) != kind)
        return;
    if (kind == JSON_OBJECT) {
        for (auto field : checked(value->value.get_object(), document, place)) {
            Text key = key_of(field, document, place);
            JsonValue member = wrapped(checked(field.value(), document, place), document);
            place = member.start;
            visit(context, key, &member);
        }
    } else {
        for (auto result : checked(value->value.get_array(), document, place)) {
            JsonValue element = wrapped(checked(result, document, place), document);
            place = element.start;
            visit(context, text_of(""), &element);
        }
    }
}

Text json_text(JsonValue *value)
{
    const JsonDocument *document = value->document;
    const char *place = value->start;
    if (*place == '{')
        return text_of("");
    std::string_view view;
    if (*place == '"') {
        view = checked(value->value.get_string(), document, place);
    } else if (*place == '[') {
        ondemand::array array = checked(value->value.get_array(), document, place);
        view = checked(array.raw_json(), document, place);
    } else {
        view = value->value.raw_json_token();
        Text word = text_trim({view.data(), view.size()});
        if (text_is(word, "null") || text_is(word, "NaN"))
            return text_of("");
        // Numbers keep their spelling, since an id may have more digits than a double.
        if (strspn(place, "-+.eE0123456789") < word.length && !text_is(word, "true") &&
            !text_is(word, "false"))
            json_refuse(value, "this is not valid JSON");
    }
    return text_trim({view.data(), view.size()});
}

void json_refuse(JsonValue *value, const char *reason)
{
    json_fail_at(value->document, value->start, reason);
}
