#include "figures/figure.h"

#include "figures/escape.h"
#include "tsv/numbers.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

Figure *figure_new(Format format)
{
    Figure *figure = allocate(1, sizeof *figure);
    figure->format = format;
    figure->panels = figure->panels_across = 1;
    figure->x.range = figure->y.range = (Range){0, 1};
    return figure;
}

void figure_free(Figure *figure)
{
    for (size_t i = 0; i < figure->block_count; i++)
        free(figure->blocks[i].rows.bytes);
    for (size_t i = 0; i < figure->string_count; i++)
        free(figure->strings[i]);
    free((void *)figure->strings);
    free(figure->variables.bytes);
    free(figure->caption.bytes);
    free(figure->has_glyph);
    free(figure);
}

static const char *keep_formatted(Figure *figure, const char *format, va_list arguments)
{
    char *string = NULL;
    if (vasprintf(&string, format, arguments) < 0)
        fail("out of memory");
    figure->strings = (char **)grow((void *)figure->strings, &figure->string_capacity,
                                    figure->string_count + 1, sizeof string);
    return figure->strings[figure->string_count++] = string;
}

const char *figure_string(Figure *figure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = keep_formatted(figure, format, arguments);
    va_end(arguments);
    return string;
}

const char *figure_number(Figure *figure, NumberFormat format, double value)
{
    if (isnan(value))
        return "NA";
    const char *text = figure_string(figure, format.text, value);
    bool is_negative_zero = text[0] == '-' && !strpbrk(text, "123456789");
    return text + is_negative_zero;
}

void add_caption(Figure *figure, const char *format, ...)
{
    if (figure->caption.length)
        buffer_add(&figure->caption, text_of(" "));
    va_list arguments;
    va_start(arguments, format);
    buffer_add(&figure->caption, text_of(keep_formatted(figure, format, arguments)));
    va_end(arguments);
}

void add_credit(Figure *figure, const char *text)
{
    if (figure->caption.length && *text)
        buffer_add(&figure->caption, text_of("\n"));
    buffer_add(&figure->caption, text_of(text));
}

void add_key(Figure *figure, Marker marker, const char *text)
{
    assert(figure->key_count < MAX_KEYS);
    figure->keys[figure->key_count++] = (Key){marker, text};
}

// The terminal draws type 0 as a dot and the next as letters.
int point_type(const Figure *figure, Marker marker)
{
    if (!in_terminal(figure))
        return marker.shape;
    return marker.letter ? marker.letter - 'A' + 1 : 0;
}

static void add_number(Buffer *out, double value)
{
    char digits[NUMBER_BYTES];
    buffer_add(out, text_between(digits, format_number(digits, value)));
}

void set_number(Figure *figure, const char *name, double value)
{
    // With an exponent it is never an integer, whose division gnuplot would round.
    buffer_add(&figure->variables, text_of(figure_string(figure, "%s = %.17e\n", name, value)));
}

void set_text(Figure *figure, const char *name, const char *text)
{
    buffer_add(&figure->variables, text_of(figure_string(figure, "%s = \"", name)));
    add_escaped_text(figure, &figure->variables, text);
    buffer_add(&figure->variables, text_of("\"\n"));
}

Block *figure_block(Figure *figure, const char *name)
{
    for (size_t i = 0; i < figure->block_count; i++)
        if (strcmp(figure->blocks[i].name, name) == 0)
            return &figure->blocks[i];
    assert(figure->block_count < MAX_BLOCKS);
    figure->blocks[figure->block_count] = (Block){.name = name, .figure = figure};
    return &figure->blocks[figure->block_count++];
}

void add_row(Block *block, const char *text, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add(&block->rows, text_of(i ? "\t" : ""));
        add_number(&block->rows, numbers[i]);
    }
    if (text) {
        buffer_add(&block->rows, text_of("\t"));
        add_escaped_text(block->figure, &block->rows, *text ? text : " ");
    }
    buffer_add(&block->rows, text_of("\n"));
}

void add_break(Block *block)
{
    buffer_add(&block->rows, text_of("\n"));
}
