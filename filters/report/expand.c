#include "report/expand.h"

#include "base/memory.h"
#include "report/html.h"
#include "report/view.h"
#include "tsv/numbers.h"

#include <stdlib.h>

// Loops within loops multiply.
enum { MOST_LINES = 100000 };

// The row of an @each whose cells stand in for {COLUMN}, and those of the loops around it.
typedef struct Scope {
    const Line *loop;
    const View *view;
    size_t position;
    const struct Scope *outer;
} Scope;

typedef struct {
    Outline expanded;
    Words *words;
} Expansion;

// The same text twice, without markup and with it.
typedef struct {
    Buffer plain, html;
} Filled;

// The innermost that has such a column.
static const Scope *scope_with(const Scope *scope, const Line *line, Text name, size_t *column)
{
    for (const Scope *around = scope->outer;
         around && sheet_column(scope->view->sheet, name) == NO_COLUMN; around = around->outer)
        if (sheet_column(around->view->sheet, name) != NO_COLUMN)
            scope = around;
    *column = view_column(scope->view, line, name);
    return scope;
}

// {#}, {##}, {#FILE}, {COLUMN} or {COLUMN,}, rounded only in prose. Returns the kind of text.
static const char *add_cell(Buffer *out, Text name, const Line *line, const Scope *scope,
                            bool is_prose)
{
    if (text_is(name, "#")) {
        add_format(out, "%zu", scope->position + 1);
        return "text";
    }
    if (text_starts_with(name, "#")) {
        char *file = text_copy((Text){name.bytes + 1, name.length - 1});
        add_count(out, text_is(name, "##") ? scope->view->count : shared_sheet(file)->rows);
        free(file);
        return "text";
    }
    bool has_commas = name.length > 0 && name.bytes[name.length - 1] == ',';
    size_t column = 0;
    scope = scope_with(scope, line, (Text){name.bytes, name.length - has_commas}, &column);
    View row = {scope->view->sheet, &scope->view->rows[scope->position], 1};
    char *cell = shown_cell(row.sheet, *row.rows, column,
                            is_prose ? column_decimals(&row, scope->loop, column) : AS_TEXT);
    uint64_t count = 0;
    if (has_commas && parse_count(text_of(cell), &count))
        add_count(out, count);
    else
        buffer_add(out, text_of(cell));
    free(cell);
    return text_kind(row.sheet->header[column]);
}

// Markup and words are looked for in the outline's own text alone, never in a cell.
static void fill(Filled *filled, Text text, const Line *line, const Scope *scope,
                 const Words *words, bool is_prose)
{
    Buffer *plain = &filled->plain;
    for (bool is_cell = false; text.bytes; is_cell ^= true) {
        Text piece = text;
        if (scope)
            text_split(&text, is_cell ? '}' : '{', &piece);
        else
            text.bytes = NULL;
        size_t start = plain->length;
        const char *kind = "text";
        add_html(plain, "");
        if (is_cell)
            kind = add_cell(plain, piece, line, scope, is_prose);
        else
            add_worded(plain, piece, words);
        bool is_name = strcmp(kind, "text") != 0 && line->kind > LINE_HEADING;
        if (is_name)
            add_format(&filled->html, "<b data-kind=\"%s\">", kind);
        add_wrapped(&filled->html, "", (Text){plain->bytes + start, plain->length - start},
                    is_name ? "</b>" : "");
    }
}

static char *filled_setting(const char *text, const Line *line, const Scope *scope,
                            const Words *words)
{
    Filled filled = {0};
    if (text)
        fill(&filled, text_of(text), line, scope, words, false);
    free(filled.html.bytes);
    return filled.plain.bytes;
}

static Line filled_line(const Line *line, const Scope *scope, const Words *words)
{
    Line result = *line;
    result.is_of_row = scope != NULL;
    result.file = filled_setting(line->file, line, scope, words);
    for (size_t setting = 0; setting < SETTING_COUNT; setting++)
        result.settings[setting] = filled_setting(line->settings[setting], line, scope, words);

    // The cells in a detail's sentence are those of its own rows, which the script fills in.
    if (line->kind == LINE_DETAIL || line->kind == LINE_CAUTION)
        scope = NULL;
    Filled filled = {0};
    bool is_code = false;
    for (Text rest = text_of(line->text), piece; text_split(&rest, '`', &piece); is_code ^= true) {
        add_html(&filled.html, is_code ? "<code>" : "");
        fill(&filled, piece, line, scope, words, true);
        add_html(&filled.html, is_code ? "</code>" : "");
    }
    result.text = filled.plain.bytes;
    result.html = filled.html.bytes;
    return result;
}

// A user's header may hold a slash too, so only the outline's own text counts as SINGULAR/PLURAL.
static void choose_words(Words *words, const Line *line, const Line *filled)
{
    for (size_t noun = 0; noun < NOUN_COUNT; noun++) {
        const char *written = line->settings[SETTING_ITEM + noun];
        if (written && strchr(written, '/'))
            set_word(words, (Noun)noun, text_of(written));
        else if (written)
            choose_word(words, (Noun)noun, filled->settings[SETTING_ITEM + noun]);
    }
}

// The next @else or @end that is not of a loop further in.
static const Line *branch_end(const Line *line)
{
    for (size_t depth = 0;; line++) {
        if (depth == 0 && (line->kind == LINE_ELSE || line->kind == LINE_END))
            return line;
        depth += line->kind == LINE_EACH;
        depth -= line->kind == LINE_END;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the loops, which the outline's reader limits
static void expand(Expansion *expansion, const Line *line, const Line *end, const Scope *scope)
{
    for (; line < end; line++) {
        if (expansion->expanded.count == MOST_LINES)
            fail_at(line->outline, line->number,
                    "the loops make more than %d lines; give @each a rows=N", MOST_LINES);
        Line filled = filled_line(line, scope, expansion->words);
        outline_add(&expansion->expanded, filled);
        if (line->kind == LINE_WORDS)
            choose_words(expansion->words, line, &filled);
        if (line->kind != LINE_EACH)
            continue;

        const Line *first = line + 1, *middle = branch_end(first);
        line = middle->kind == LINE_ELSE ? branch_end(middle + 1) : middle;
        View view = view_open(&filled);
        size_t skip = MIN(view.count, setting_count(&filled, SETTING_SKIP, 0));
        size_t count = MIN(view.count - skip, setting_count(&filled, SETTING_ROWS, view.count));
        for (size_t position = skip; position < skip + count && first < middle; position++)
            expand(expansion, first, middle, &(Scope){&filled, &view, position, scope});
        if (count == 0)
            expand(expansion, middle + 1, line, scope);
        view_close(&view);
    }
}

Outline expand_outline(const Outline *outline, Words *words)
{
    Expansion expansion = {.words = words};
    expand(&expansion, outline->lines, outline->lines + outline->count, NULL);
    return expansion.expanded;
}
