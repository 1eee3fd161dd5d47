#include "cli/help.h"

#include "base/messages.h"
#include "cli/inputs.h"

#include <stdio.h>

enum { WIDTH = 80, OPTION_INDENT = 26 };

// Continues a line that has reached `indent`, and indents the lines that follow as far.
static void put_wrapped(FILE *out, const char *string, int indent)
{
    Text lines = text_of(string), line, word;
    for (bool first = true; text_split(&lines, '\n', &line); first = false) {
        int column = first ? indent : fprintf(out, "%*s", indent, "");
        for (bool is_later = false; text_split(&line, ' ', &word); is_later = true) {
            if (is_later && column + 1 + (int)word.length > WIDTH)
                column = fprintf(out, "\n%*s", indent, "") - 1;
            else if (is_later)
                column += fprintf(out, " ");
            column += fprintf(out, "%.*s", (int)word.length, word.bytes);
        }
        fputs("\n", out);
    }
}

// NULL if the option has no default.
static const char *default_of(const Option *option)
{
    const size_t *count = option->count ? option->count : option->bytes;
    if (count && option_allows(option, (double)*count))
        return format_string("%zu", *count);
    if (option->number && option_allows(option, *option->number))
        return format_string("%g", *option->number);
    if (option->text && *option->text)
        return *option->text;
    if (option->choice && option->value) {
        Text rest = text_of(option->value), choice;
        for (int position = 0; text_split(&rest, '|', &choice); position++)
            if (position == *option->choice)
                return text_copy(choice);
    }
    return NULL;
}

static void put_option(FILE *out, const Option *option)
{
    char letter[] = {'-', option->letter, ',', '\0'};
    int column = fprintf(out, "  %3s --%s%s%s", option->letter ? letter : "", option->name,
                         option->value ? " " : "", option->value ? option->value : "");
    bool fits = column + 2 <= OPTION_INDENT;
    fprintf(out, "%s%*s", fits ? "" : "\n", OPTION_INDENT - fits * column, "");
    const char *initial = option->required ? NULL : default_of(option);
    char *help = initial ? format_string("%s (default: %s)", option->help, initial)
                         : format_string("%s%s", option->help, option->required ? " (needed)" : "");
    put_wrapped(out, help, OPTION_INDENT);
}

// Those that say how a file is to be read are the ones that fill `given`, but for the files' names.
static bool is_for_reading(const Option *option)
{
    uintptr_t target = (uintptr_t)option->text | (uintptr_t)option->flag | (uintptr_t)option->count;
    return target - (uintptr_t)&given < sizeof given && option->text != &given.labels &&
           option->text != &given.names;
}

static void put_options(FILE *out, const char *heading, const Option *options, bool for_reading)
{
    for (const Option *option = options; option->name; option++) {
        if (is_for_reading(option) == for_reading) {
            fputs(heading, out);
            heading = "";
            put_option(out, option);
        }
    }
}

char *help_text(const Program *program, const Option *options)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        fail("out of memory");
    fprintf(out, "%s - %s\n\nUsage: %s [options] %s\n\n", program->name, program->summary,
            program->name, program->operands ? program->operands : "[FILE...]");
    put_wrapped(out, program->reads, fprintf(out, "Reads:  "));
    put_wrapped(out, program->writes, fprintf(out, "Writes: "));
    if (program->details)
        put_wrapped(out, format_string("\n%s", program->details), 0);
    put_options(out, "\nOptions:\n", options, false);
    put_options(out, "\nOptions for reading files:\n", options, true);
    fputs("\nExample:\n", out);
    for (Text lines = text_of(program->example), line; text_split(&lines, '\n', &line);)
        fprintf(out, "  %.*s\n", (int)line.length, line.bytes);
    fclose(out);
    return text;
}
