#include "report/outline.h"

#include "base/memory.h"
#include "base/messages.h"
#include "tsv/lines.h"
#include "tsv/numbers.h"

#include <glob.h>
#include <stdlib.h>

static const char *const marks[] = {
    [LINE_TITLE] = "#",      [LINE_SECTION] = "##",     [LINE_HEADING] = "###",
    [LINE_CALLOUT] = ">",    [LINE_FIGURE] = "@figure", [LINE_TABLE] = "@table",
    [LINE_COUNT] = "@count", [LINE_NOTES] = "@notes",   [LINE_SEARCH] = "@search",
    [LINE_EACH] = "@each",   [LINE_END] = "@end",
};

enum {
    TABLES = 1 << LINE_TABLE,
    COUNTS = 1 << LINE_COUNT,
    SEARCHES = 1 << LINE_SEARCH,
    LOOPS = 1 << LINE_EACH,
};

static const struct {
    const char *name;
    unsigned kinds;
} settings[SETTING_COUNT] = {
    [SETTING_WHERE] = {"where", TABLES | COUNTS | LOOPS},
    [SETTING_SORT] = {"sort", TABLES | LOOPS},
    [SETTING_ROWS] = {"rows", TABLES | LOOPS},
    [SETTING_COLUMNS] = {"columns", TABLES},
    [SETTING_GROUP] = {"group", TABLES},
    [SETTING_GROUPS] = {"groups", TABLES},
    [SETTING_BAR] = {"bar", TABLES},
    [SETTING_MARK] = {"mark", TABLES},
    [SETTING_DECIMALS] = {"decimals", TABLES},
    [SETTING_OF] = {"of", COUNTS},
    [SETTING_NEIGHBOURS] = {"neighbours", SEARCHES},
    [SETTING_FACTS] = {"facts", SEARCHES},
    [SETTING_FULL] = {"full", TABLES | SEARCHES},
    [SETTING_ORDER] = {"order", SEARCHES},
};

static void add_line(Outline *outline, Line line)
{
    outline->lines = grow(outline->lines, &outline->capacity, outline->count + 1, sizeof line);
    outline->lines[outline->count++] = line;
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
    while (text_split(&words, ' ', &word)) {
        if (word.length > 0 && line->file)
            parse_setting(line, word);
        else if (word.length > 0)
            line->file = text_copy(word);
    }
    if (!line->file && line->kind != LINE_END)
        fail_at(line->outline, line->number, "%s needs a file", marks[line->kind]);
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
    const Line *loop = NULL, *search = NULL;
    for (const Line *line = outline->lines; line < outline->lines + outline->count; line++) {
        LineKind kind = line->kind;
        if (loop && (kind <= LINE_SECTION || kind == LINE_EACH || kind == LINE_SEARCH))
            fail_at(line->outline, line->number, "%s cannot stand inside @each; put @end first",
                    marks[kind]);
        if (kind == LINE_END && !loop)
            fail_at(line->outline, line->number, "@end has no @each; remove it");
        if (kind == LINE_SEARCH && search)
            fail_at(line->outline, line->number, "a page has one @search; remove this one");
        loop = kind == LINE_EACH ? line : kind == LINE_END ? NULL : loop;
        search = kind == LINE_SEARCH ? line : search;
    }
    if (loop)
        fail_at(loop->outline, loop->number, "@each has no @end; add one");
}

Outline read_outline(const char *path)
{
    Outline outline = {0};
    Lines lines = lines_open(path, NULL);
    Line *paragraph = NULL; // that the next line may continue
    for (Text text; lines_next(&lines, &text);) {
        text = text_trim(text);
        if (text.length == 0) {
            paragraph = NULL;
            continue;
        }
        Line line = parse_line(text, &lines);
        if (paragraph && (line.kind == LINE_PARAGRAPH || line.kind == paragraph->kind)) {
            char *joined = format_string("%s %s", paragraph->text, line.text);
            free(paragraph->text);
            paragraph->text = joined;
            line_free(&line);
            continue;
        }
        add_line(&outline, line);
        bool is_prose = line.kind == LINE_PARAGRAPH || line.kind == LINE_CALLOUT;
        paragraph = is_prose ? &outline.lines[outline.count - 1] : NULL;
    }
    if (outline.count == 0)
        fail_at(lines.file, 0, "the outline is empty; leave out --outline to show every file");
    lines_close(&lines);
    check_nesting(&outline);
    return outline;
}

static void add_plain_line(Outline *outline, LineKind kind, const char *file, const char *text)
{
    add_line(outline, (Line){kind, .outline = "", .file = file ? text_copy(text_of(file)) : NULL,
                             .text = text_copy(text_of(text))});
}

Outline folder_outline(void)
{
    Outline outline = {0};
    add_plain_line(&outline, LINE_SECTION, NULL, "Figures");
    add_plain_line(&outline, LINE_FIGURE, "*.svg", "");
    add_plain_line(&outline, LINE_FIGURE, "*.png", "");
    glob_t tables = {0};
    glob("*.tsv", 0, NULL, &tables);
    for (size_t i = 0; i < tables.gl_pathc; i++) {
        if (i == 0)
            add_plain_line(&outline, LINE_SECTION, NULL, "Tables");
        add_plain_line(&outline, LINE_TABLE, tables.gl_pathv[i], "");
    }
    globfree(&tables);
    return outline;
}

void line_free(Line *line)
{
    free(line->file);
    free(line->text);
    for (size_t setting = 0; setting < SETTING_COUNT; setting++)
        free(line->settings[setting]);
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
