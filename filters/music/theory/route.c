#include "music/theory/route.h"

#include "base/memory.h"

enum { PART_NAMES = 26 };

typedef struct {
    Score *score;
    size_t played, limit; // in signs
} Planner;

typedef struct {
    Passage passage;
    uint32_t passes;
} Ending;

// What one repeat spans: a body, and perhaps endings.
typedef struct {
    Passage body;
    Ending endings[MAX_PASSES];
    size_t ending_count;
    uint32_t times; // as its repeat signs have it; 1 if there are none
    size_t next;    // where the next section starts
} Section;

static bool takes_time(const Sign *sign)
{
    return sign->kind == NOTE_SIGN || sign->kind == REST_SIGN;
}

static void visit(Planner *planner, Passage passage)
{
    Score *score = planner->score;
    planner->played += passage.to - passage.from;
    if (passage.from == passage.to || planner->played > planner->limit)
        return;
    score->route =
        grow(score->route, &score->route_capacity, score->route_length + 1, sizeof passage);
    score->route[score->route_length++] = passage;
}

// Whether a repeat that is open here is closed before another is opened.
static bool is_closed_later(const Sign *signs, size_t at, size_t end)
{
    while (at < end && signs[at].kind != REPEAT_START && signs[at].kind != REPEAT_END &&
           signs[at].kind != ENDING)
        at++;
    return at < end && signs[at].kind != REPEAT_START;
}

// Where the body that starts here stops. Without a start sign, a repeat goes back no further than
// the last double bar or part.
static size_t end_of_body(const Sign *signs, size_t from, size_t end)
{
    bool is_open = signs[from].kind == REPEAT_START && is_closed_later(signs, from + 1, end);
    for (size_t at = from + (signs[from].kind != ENDING); at < end; at++) {
        SignKind kind = signs[at].kind;
        if (kind == REPEAT_START || kind == REPEAT_END || kind == ENDING)
            return at;
        if (is_open || (kind != DOUBLE_BAR && kind != PART_START))
            continue;
        // In "|| [1" and "|] :|" the double bar is only ornament.
        size_t after = at + 1;
        if (after == end || (signs[after].kind != ENDING && signs[after].kind != REPEAT_END))
            return at;
    }
    return end;
}

// Where the ending that starts here stops, after at most `*bars` bars. Counts them in `*bars`.
static size_t end_of_ending(const Sign *signs, size_t from, size_t end, size_t *bars)
{
    size_t most = *bars, at = from + 1;
    bool in_bar = false;
    for (*bars = 0; at < end && signs[at].kind <= BAR_LINE; at++) {
        if (signs[at].kind == BAR_LINE && *bars == most)
            break;
        *bars += takes_time(&signs[at]) && !in_bar;
        in_bar = signs[at].kind != BAR_LINE && (in_bar || takes_time(&signs[at]));
    }
    return at;
}

// Moves past the bar lines and repeat ends at `at`, noting the times that they ask for.
static size_t skip_bar_lines(const Sign *signs, size_t at, size_t end, uint32_t *times)
{
    for (; at < end; at++) {
        if (signs[at].kind == REPEAT_END)
            *times = MAX(*times, signs[at].times);
        else if (signs[at].kind != BAR_LINE && signs[at].kind != DOUBLE_BAR)
            break;
    }
    return at;
}

static void find_endings(const Sign *signs, size_t end, Section *section)
{
    uint32_t seen = 0;
    size_t at = section->body.to, first_bars = SIZE_MAX;
    while (at < end && signs[at].kind == ENDING && (signs[at].passes & ~seen)) {
        size_t bars = SIZE_MAX, to = end_of_ending(signs, at, end, &bars);
        uint32_t times = 1;
        size_t next = skip_bar_lines(signs, to, end, &times);
        seen |= signs[at].passes;
        bool is_last = next == end || signs[next].kind != ENDING || !(signs[next].passes & ~seen);
        // A last ending often runs on into the next section with no sign between them. It is then
        // taken to be as long as the first.
        if (is_last && section->ending_count > 0 && bars > first_bars + 1) {
            next = to = end_of_ending(signs, at, end, &first_bars);
            times = 1;
        }
        if (section->ending_count == 0)
            first_bars = bars;
        section->endings[section->ending_count++] = (Ending){{at, to}, signs[at].passes};
        section->times = MAX(section->times, times);
        section->next = at = next;
    }
}

static Section find_section(const Sign *signs, size_t from, size_t end)
{
    Section section = {.body = {from, end_of_body(signs, from, end)}, .times = 1};
    if (section.body.to < end && signs[section.body.to].kind == ENDING)
        find_endings(signs, end, &section);
    else
        section.next = skip_bar_lines(signs, section.body.to, end, &section.times);
    if (section.times > 1 && signs[from].kind == REPEAT_START)
        section.times = MAX(section.times, signs[from].times);
    return section;
}

// The nth time through; from 1.
static void visit_pass(Planner *planner, const Section *section, size_t pass)
{
    visit(planner, section->body);
    for (size_t i = 0; i < section->ending_count; i++)
        if (section->endings[i].passes >> (pass - 1) & 1)
            visit(planner, section->endings[i].passage);
}

// `turn` counts, from 0, the `turns` times that the order of parts asks for this passage.
static void visit_sections(Planner *planner, Passage passage, size_t turn, size_t turns)
{
    for (size_t at = passage.from; at < passage.to && planner->played <= planner->limit;) {
        Section section = find_section(planner->score->signs, at, passage.to);
        size_t numbered = 0;
        for (size_t i = 0; i < section.ending_count; i++)
            numbered = MAX(numbered, 32 - (size_t)__builtin_clz(section.endings[i].passes));
        // The repeating may be left to the order of parts: one ending for each turn.
        if (numbered > 1 && turns > 1 &&
            (section.times == 1 || (numbered > 2 && numbered == turns)))
            visit_pass(planner, &section, turn % numbered + 1);
        else
            for (size_t pass = 1; pass <= MAX(numbered, section.times); pass++)
                visit_pass(planner, &section, pass);
        at = section.next;
    }
}

// Finds each part, and what precedes the first. False if one that the order names is missing.
static bool find_parts(const Score *score, Text order, Passage *opening, Passage *parts)
{
    Passage *current = opening;
    *opening = (Passage){0, score->count};
    for (size_t at = 0; at < score->count; at++) {
        if (score->signs[at].kind != PART_START)
            continue;
        if (current)
            current->to = at;
        // Other voices repeat the names of the parts.
        current = &parts[score->signs[at].part - 'A'];
        if (current->to > current->from + 1)
            current = NULL;
        else
            *current = (Passage){at, score->count};
    }
    for (size_t i = 0; i < order.length; i++)
        if (parts[order.bytes[i] - 'A'].to == 0)
            return false;
    return order.length > 0;
}

bool plan_route(Score *score, Text order)
{
    Planner planner = {score, 0, MIN(MAX_PLAYED_SIGNS, score->count * MAX_GROWTH)};
    Passage opening, parts[PART_NAMES] = {0};
    if (!find_parts(score, order, &opening, parts)) {
        opening = (Passage){0, score->count};
        order.length = 0;
    }
    size_t turn[PART_NAMES] = {0};
    visit_sections(&planner, opening, 0, 1);
    for (size_t i = 0; i < order.length; i++) {
        int part = order.bytes[i] - 'A';
        visit_sections(&planner, parts[part], turn[part]++, text_count(order, order.bytes[i]));
    }
    return planner.played <= planner.limit;
}
