#include "report/outline.h"

#include "base/memory.h"
#include "base/messages.h"
#include "tsv/lines.h"
#include "tsv/numbers.h"

#include <glob.h>
#include <stdlib.h>

static const char *const marks[] = {
    [LINE_TITLE] = "#",        [LINE_SECTION] = "##",
    [LINE_FOLD] = "@fold",     [LINE_HEADING] = "###",
    [LINE_CALLOUT] = ">",      [LINE_POINT] = "-",
    [LINE_FIGURE] = "@figure", [LINE_TABLE] = "@table",
    [LINE_COUNT] = "@count",   [LINE_NOTES] = "@notes",
    [LINE_FILES] = "@files",   [LINE_SEARCH] = "@search",
    [LINE_MAP] = "@map",       [LINE_INTERVALS] = "@intervals",
    [LINE_DETAIL] = "@detail", [LINE_CAUTION] = "@caution",
    [LINE_EACH] = "@each",     [LINE_SAY] = "@say",
    [LINE_UNLESS] = "@unless", [LINE_INCLUDE] = "@include",
    [LINE_WORDS] = "@words",   [LINE_ELSE] = "@else",
    [LINE_END] = "@end",
};

enum { MOST_NESTED = 8 };

enum {
    TABLES = 1 << LINE_TABLE,
    COUNTS = 1 << LINE_COUNT,
    SEARCHES = 1 << LINE_SEARCH,
    DETAILS = 1 << LINE_DETAIL | 1 << LINE_CAUTION,
    LOOPS = 1 << LINE_EACH | 1 << LINE_SAY | 1 << LINE_UNLESS,
    WORDS = 1 << LINE_WORDS,
};

static const struct {
    const char *name;
    unsigned kinds;
} settings[SETTING_COUNT] = {
    [SETTING_WHERE] = {"where", TABLES | COUNTS | LOOPS | DETAILS},
    [SETTING_AND] = {"and", TABLES | COUNTS | LOOPS | DETAILS},
    [SETTING_SORT] = {"sort", TABLES | LOOPS | DETAILS},
    [SETTING_ROWS] = {"rows", TABLES | LOOPS | DETAILS},
    [SETTING_SKIP] = {"skip", LOOPS},
    [SETTING_COLUMNS] = {"columns", TABLES | DETAILS},
    [SETTING_GROUP] = {"group", TABLES},
    [SETTING_GROUPS] = {"groups", TABLES},
    [SETTING_BAR] = {"bar", TABLES | DETAILS},
    [SETTING_MARK] = {"mark", TABLES},
    [SETTING_DECIMALS] = {"decimals", TABLES | SEARCHES | LOOPS | DETAILS},
    [SETTING_TITLE] = {"title", TABLES},
    [SETTING_OF] = {"of", COUNTS | DETAILS},
    [SETTING_NEIGHBOURS] = {"neighbours", SEARCHES},
    [SETTING_FACTS] = {"facts", SEARCHES},
    [SETTING_FULL] = {"full", TABLES | SEARCHES | DETAILS},
    [SETTING_ORDER] = {"order", SEARCHES},
    [SETTING_RELATED] = {"related", SEARCHES},
    [SETTING_PLOT] = {"plot", SEARCHES},
    [SETTING_MEMBERS] = {"members", SEARCHES},
    [SETTING_LABEL] = {"label", SEARCHES},
    [SETTING_COLOUR] = {"colour", SEARCHES},
    [SETTING_SIZE] = {"size", SEARCHES},
    [SETTING_BY] = {"by", DETAILS},
    [SETTING_ITEM] = {"item", WORDS},
    [SETTING_CATEGORY] = {"category", WORDS},
    [SETTING_LIST] = {"list", WORDS},
};

void outline_add(Outline *outline, Line line)
{
    outline->lines = grow(outline->lines, &outline->capacity, outline->count + 1, sizeof line);
    outline->lines[outline->count++] = line;
}

const Line *first_line(const Outline *outline, LineKind kind)
{
    for (size_t i = 0; i < outline->count; i++)
        if (outline->lines[i].kind == kind)
            return &outline->lines[i];
    return NULL;
}

static void parse_setting(Line *line, Text word)
{
    Text name;
    text_split(&word, '=', &name);
    for (size_t setting = 0; setting < SETTING_COUNT && word.length > 0; setting++) {
        if (text_is(name, settings[setting].name) && settings[setting].kinds >> line->kind & 1) {
            free(line->settings[setting]);
            line->settings[setting] = text_copy(word);
            return;
        }
    }
    fail_at(line->outline, line->number,
            "%s takes no '%.*s'; write NAME=VALUE, or | before a caption", marks[line->kind],
            SHOWN(name));
}

// FILE NAME=VALUE... | CAPTION
static void parse_directive(Line *line, Text rest)
{
    Text words = {0}, word;
    text_split(&rest, '|', &words);
    line->text = text_copy(rest.bytes ? text_trim(rest) : text_of(""));
    bool needs_file = line->kind < LINE_WORDS;
    while (text_split(&words, ' ', &word)) {
        if (word.length > 0 && (line->file || (!needs_file && text_has(word, '='))))
            parse_setting(line, word);
        else if (word.length > 0)
            line->file = text_copy(word);
    }
    if (!line->file && needs_file)
        fail_at(line->outline, line->number, "%s needs a file", marks[line->kind]);
    if (DETAILS >> line->kind & 1 && !line->settings[SETTING_BY])
        fail_at(line->outline, line->number,
                "%s needs by=COLUMN, the column that names whose it is", marks[line->kind]);
}

static Line parse_line(Text text, const Lines *lines)
{
    Line line = {LINE_PARAGRAPH, .outline = lines->file, .number = lines->number};
    Text rest = text, mark;
    text_split(&rest, ' ', &mark);
    for (size_t kind = 0; kind < LENGTH(marks); kind++)
        if (marks[kind] && text_is(mark, marks[kind]))
            line.kind = (LineKind)kind;
    if (line.kind == LINE_PARAGRAPH && text.bytes[0] == '@')
        fail_at(line.outline, line.number, "there is no %.*s; see kin-report --help", SHOWN(mark));

    if (line.kind >= LINE_FIGURE)
        parse_directive(&line, rest);
    else if (line.kind == LINE_PARAGRAPH)
        line.text = text_copy(text);
    else
        line.text = text_copy(rest.bytes ? text_trim(rest) : text_of(""));
    return line;
}

static void check_nesting(const Outline *outline)
{
    const Line *open[MOST_NESTED]; // an @each, or its @else
    size_t depth = 0;
    for (const Line *line = outline->lines; line < outline->lines + outline->count; line++) {
        if (line->kind == LINE_EACH && depth == MOST_NESTED)
            fail_at(line->outline, line->number, "at most %d @each can be open; put @end first",
                    MOST_NESTED);
        if (line->kind == LINE_EACH)
            open[depth++] = line;
        if (line->kind != LINE_ELSE && line->kind != LINE_END)
            continue;
        if (depth == 0 || open[depth - 1]->kind == line->kind)
            fail_at(line->outline, line->number, "%s has no @each; remove it", marks[line->kind]);
        open[depth - 1] = line;
        depth -= line->kind == LINE_END;
    }
    if (depth > 0)
        fail_at(open[depth - 1]->outline, open[depth - 1]->number, "@each has no @end; add one");
}

// The line that an @say or @unless holds after its bar.
static Line held_line(const Line *holder, const Lines *lines)
{
    Line line = parse_line(text_of(holder->text), lines);
    if (!*holder->text || line.kind >= LINE_EACH)
        fail_at(line.outline, line.number, "%s needs | and one line to show", marks[holder->kind]);
    return line;
}

// NOLINTNEXTLINE(misc-no-recursion): an included outline includes no other
static void add_lines(Outline *outline, const char *path, bool is_included)
{
    Lines lines = lines_open(path, NULL);
    Line *paragraph = NULL; // that the next line may continue
    for (Text text; lines_next(&lines, &text);) {
        text = text_trim(text);
        if (text.length == 0) {
            paragraph = NULL;
            continue;
        }
        Line line = parse_line(text, &lines);
        if (paragraph && (line.kind == LINE_PARAGRAPH ||
                          (line.kind == LINE_CALLOUT && paragraph->kind == LINE_CALLOUT))) {
            char *joined = format_string("%s %s", paragraph->text, line.text);
            free(paragraph->text);
            paragraph->text = joined;
            free(line.text);
            continue;
        }
        if (line.kind == LINE_SAY || line.kind == LINE_UNLESS) {
            Line holder = line;
            line = held_line(&holder, &lines);
            *holder.text = '\0';
            outline_add(outline, holder);
        }
        outline_add(outline, line);
        bool is_prose = line.kind >= LINE_PARAGRAPH && line.kind <= LINE_POINT;
        paragraph = is_prose ? &outline->lines[outline->count - 1] : NULL;
        if (line.kind == LINE_INCLUDE && is_included)
            fail_at(line.outline, line.number, "an included outline cannot include another");
        if (line.kind == LINE_INCLUDE) {
            const char *slash = strrchr(path, '/');
            int folder = slash && *line.file != '/' ? (int)(slash + 1 - path) : 0;
            add_lines(outline, format_string("%.*s%s", folder, path, line.file), true);
        }
    }
    if (outline->count == 0)
        fail_at(lines.file, 0, "the outline is empty; leave out --outline to show every file");
    lines_close(&lines);
}

Outline read_outline(const char *path)
{
    Outline outline = {0};
    add_lines(&outline, path, false);
    check_nesting(&outline);
    return outline;
}

Outline folder_outline(void)
{
    Outline outline = {0};
    outline_add(&outline, (Line){LINE_SECTION, .text = "Figures"});
    outline_add(&outline, (Line){LINE_FIGURE, .file = "*.svg", .text = ""});
    outline_add(&outline, (Line){LINE_FIGURE, .file = "*.png", .text = ""});
    static glob_t tables; // the lines keep its names
    if (glob("*.tsv", 0, NULL, &tables) == 0)
        outline_add(&outline, (Line){LINE_SECTION, .text = "Tables"});
    for (size_t i = 0; i < tables.gl_pathc; i++)
        outline_add(&outline, (Line){LINE_TABLE, .file = tables.gl_pathv[i], .text = ""});
    outline_add(&outline, (Line){LINE_SECTION, .text = "Downloads"});
    outline_add(&outline, (Line){LINE_FILES, .file = "*.tsv", .text = ""});
    return outline;
}

double setting_number(const Line *line, Setting setting, double otherwise)
{
    const char *value = line->settings[setting];
    if (value && !parse_number(text_of(value), '.', &otherwise))
        fail_at(line->outline, line->number, "%s takes a number, not '%s'", settings[setting].name,
                value);
    return otherwise;
}

size_t setting_count(const Line *line, Setting setting, size_t otherwise)
{
    const char *value = line->settings[setting];
    uint64_t count = otherwise;
    if (value && !parse_count(text_of(value), &count))
        fail_at(line->outline, line->number, "%s takes a whole number, not '%s'",
                settings[setting].name, value);
    return count;
}

bool setting_is(const Line *line, Setting setting, const char *word)
{
    const char *value = line->settings[setting];
    if (value && strcmp(value, word) != 0)
        fail_at(line->outline, line->number, "%s takes only '%s', not '%s'", settings[setting].name,
                word, value);
    return value != NULL;
}
