#include "cli/help.h"

#include "base/memory.h"
#include "cli/inputs.h"
#include "tsv/writer.h"

#include <stdlib.h>

enum { WIDTH = 80, OPTION_INDENT = 26 };

static void put(Writer *out, const char *string)
{
    write_bytes(out, text_of(string));
}

static void put_spaces(Writer *out, size_t count)
{
    while (count--)
        put(out, " ");
}

// Continues a line that has reached `indent`, and indents the lines that follow as far.
static void put_wrapped(Writer *out, const char *string, size_t indent)
{
    Text lines = text_of(string), line, word;
    for (bool first = true; text_split(&lines, '\n', &line); first = false) {
        put_spaces(out, first ? 0 : indent);
        for (size_t column = indent, words = 0; text_split(&line, ' ', &word); words++) {
            if (words > 0 && column + 1 + word.length > WIDTH) {
                put(out, "\n");
                put_spaces(out, column = indent);
            } else if (words > 0) {
                put(out, " ");
                column++;
            }
            write_bytes(out, word);
            column += word.length;
        }
        put(out, "\n");
    }
}

// A new string, or NULL if the option has no default.
static char *default_of(const Option *option)
{
    const size_t *count = option->count ? option->count : option->bytes;
    if (count && option_allows(option, (double)*count))
        return format_string("%zu", *count);
    if (option->number && option_allows(option, *option->number))
        return format_string("%g", *option->number);
    if (option->text && *option->text)
        return text_copy(text_of(*option->text));
    if (option->choice && option->value) {
        Text rest = text_of(option->value), choice;
        for (int position = 0; text_split(&rest, '|', &choice); position++)
            if (position == *option->choice)
                return text_copy(choice);
    }
    return NULL;
}

static void put_option(Writer *out, const Option *option)
{
    char letter[] = {'-', option->letter, ',', '\0'};
    char *heading = format_string("  %3s --%s%s%s", option->letter ? letter : "", option->name,
                                  option->value ? " " : "", option->value ? option->value : "");
    size_t column = strlen(heading);
    put(out, heading);
    if (column + 2 > OPTION_INDENT) {
        put(out, "\n");
        column = 0;
    }
    put_spaces(out, OPTION_INDENT - column);

    char *initial = option->required ? NULL : default_of(option);
    char *help = initial ? format_string("%s (default: %s)", option->help, initial)
                         : format_string("%s%s", option->help, option->required ? " (needed)" : "");
    put_wrapped(out, help, OPTION_INDENT);
    free(heading);
    free(initial);
    free(help);
}

// Those that say how a file is to be read are the ones that fill `given`, but for the files' names.
static bool is_for_reading(const Option *option)
{
    uintptr_t target = (uintptr_t)option->text | (uintptr_t)option->flag | (uintptr_t)option->count;
    return target - (uintptr_t)&given < sizeof given && option->text != &given.labels &&
           option->text != &given.names;
}

static void put_options(Writer *out, const char *heading, const Option *options, bool for_reading)
{
    for (const Option *option = options; option->name; option++) {
        if (is_for_reading(option) == for_reading) {
            put(out, heading);
            heading = "";
            put_option(out, option);
        }
    }
}

void print_help(const Program *program, const Option *options)
{
    Writer *out = writer_open(NULL);
    char *opening =
        format_string("%s - %s\n\nUsage: %s [options] %s\n\n", program->name, program->summary,
                      program->name, program->operands ? program->operands : "[FILE...]");
    put(out, opening);
    free(opening);
    put(out, "Reads:  ");
    put_wrapped(out, program->reads, strlen("Reads:  "));
    put(out, "Writes: ");
    put_wrapped(out, program->writes, strlen("Writes: "));
    if (program->details) {
        put(out, "\n");
        put_wrapped(out, program->details, 0);
    }

    put_options(out, "\nOptions:\n", options, false);
    put_options(out, "\nOptions for reading files:\n", options, true);

    put(out, "\nExample:\n");
    for (Text lines = text_of(program->example), line; text_split(&lines, '\n', &line);) {
        put(out, "  ");
        write_bytes(out, line);
        put(out, "\n");
    }
    writer_close(out);
}

void print_version(const Program *program)
{
    Writer *out = writer_open(NULL);
    put(out, program->name);
    put(out, " (Kindred) " KINDRED_VERSION "\n");
    writer_close(out);
}
