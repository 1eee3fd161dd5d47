#include "report/expand.h"

#include "base/memory.h"
#include "report/html.h"
#include "report/view.h"
#include "tsv/numbers.h"

#include <stdlib.h>

// Loops within loops multiply.
enum { MOST_LINES = 100000 };

// The rows whose cells stand in for {COLUMN}, and those of the loops around them.
typedef struct Scope {
    const Line *loop;
    const View *view;
    size_t position, count; // only @say has more than one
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

// What the plain text has gained since `start`. The script makes links of items and categories.
static void mark_up(Filled *filled, size_t start, const char *kind)
{
    bool is_name = strcmp(kind, "text") != 0;
    if (is_name)
        add_format(&filled->html, "<b data-kind=\"%s\">", kind);
    add_wrapped(&filled->html, "",
                (Text){filled->plain.bytes + start, filled->plain.length - start},
                is_name ? "</b>" : "");
}

// {COLUMN} or {COLUMN,}, rounded only in prose. A cell that all the rows share is said once.
static void add_cells(Filled *filled, Text name, const Line *line, const Scope *scope,
                      bool is_prose)
{
    bool has_commas = name.length > 0 && name.bytes[name.length - 1] == ',';
    size_t column = 0;
    scope = scope_with(scope, line, (Text){name.bytes, name.length - has_commas}, &column);
    View rows = {scope->view->sheet, &scope->view->rows[scope->position], scope->count};
    Text first = sheet_cell(rows.sheet, rows.rows[0], column);
    while (rows.count > 1 &&
           text_equal(first, sheet_cell(rows.sheet, rows.rows[rows.count - 1], column)))
        rows.count--;
    int decimals = is_prose ? column_decimals(&rows, scope->loop, column) : AS_TEXT;
    for (size_t i = 0; i < rows.count; i++) {
        const char *joint = i == 0 ? "" : i + 1 < rows.count ? ", " : " and ";
        add_html(&filled->plain, joint);
        add_html(&filled->html, joint);
        size_t start = filled->plain.length;
        char *cell = shown_cell(rows.sheet, rows.rows[i], column, decimals);
        uint64_t count = 0;
        if (has_commas && parse_count(text_of(cell), &count))
            add_html(&filled->plain, with_commas(count));
        else
            add_html(&filled->plain, cell);
        free(cell);
        mark_up(filled, start,
                line->kind > LINE_HEADING ? text_kind(rows.sheet->header[column]) : "text");
    }
}

// {#}, {##} or {#FILE}
static size_t count_named(Text name, const Scope *scope)
{
    if (text_is(name, "#") || text_is(name, "##"))
        return name.length == 1 ? scope->position + 1 : scope->view->count;
    char *file = text_copy((Text){name.bytes + 1, name.length - 1});
    size_t count = shared_sheet(file)->rows;
    free(file);
    return count;
}

// Markup and words are looked for in the outline's own text alone, never in a cell.
static void fill(Filled *filled, Text text, const Line *line, const Scope *scope,
                 const Words *words, bool is_prose)
{
    add_html(&filled->plain, "");
    for (bool is_cell = false; text.bytes; is_cell ^= true) {
        Text piece = text;
        if (scope)
            text_split(&text, is_cell ? '}' : '{', &piece);
        else
            text.bytes = NULL;
        if (is_cell && !text_starts_with(piece, "#")) {
            add_cells(filled, piece, line, scope, is_prose);
            continue;
        }
        size_t start = filled->plain.length;
        if (is_cell)
            add_html(&filled->plain, with_commas(count_named(piece, scope)));
        else
            add_worded(&filled->plain, piece, words);
        mark_up(filled, start, "text");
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
    const Sheet *names = shared_sheet(filled->file);
    for (size_t noun = 0; noun < NOUN_COUNT; noun++) {
        const char *written = line->settings[SETTING_ITEM + noun];
        size_t column = sheet_column(names, plain_words().singular[noun]);
        if (written && strchr(written, '/'))
            set_word(words, (Noun)noun, text_of(written));
        else if (written)
            choose_word(words, (Noun)noun, text_of(filled->settings[SETTING_ITEM + noun]));
        else if (names->rows > 0 && column != NO_COLUMN)
            choose_word(words, (Noun)noun, sheet_cell(names, 0, column));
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
        if (line->kind < LINE_EACH || line->kind > LINE_UNLESS)
            continue;

        View view = view_open(&filled);
        size_t skip = MIN(view.count, setting_count(&filled, SETTING_SKIP, 0));
        size_t most = setting_count(&filled, SETTING_ROWS, line->kind == LINE_SAY ? 1 : view.count);
        size_t count = MIN(view.count - skip, most);
        const Line *first = line + 1;
        const Line *middle = line->kind == LINE_EACH ? branch_end(first) : first + 1;
        if (line->kind == LINE_SAY && count > 0)
            expand(expansion, first, middle, &(Scope){&filled, &view, skip, count, scope});
        if (line->kind == LINE_UNLESS && count == 0)
            expand(expansion, first, middle, scope);
        if (line->kind == LINE_EACH) {
            line = middle->kind == LINE_ELSE ? branch_end(middle + 1) : middle;
            for (size_t at = skip; at < skip + count && first < middle; at++)
                expand(expansion, first, middle, &(Scope){&filled, &view, at, 1, scope});
            if (count == 0)
                expand(expansion, middle + 1, line, scope);
        } else {
            line = first;
        }
        view_close(&view);
    }
}

Outline expand_outline(const Outline *outline, Words *words)
{
    Expansion expansion = {.words = words};
    expand(&expansion, outline->lines, outline->lines + outline->count, NULL);
    outline_add(&expansion.expanded, (Line){.kind = LINE_END});
    return expansion.expanded;
}
