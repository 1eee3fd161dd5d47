#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "cli/shared_options.h"
#include "plot/gnuplot.h"
#include "plot/kinds.h"

static Request request = {.centre = NAN, .level = NAN, .titles_of = given_titles};
static Strings pair, captions;
static Figure figure;
static const char *output, *size, *font, *words = "item,category";
static bool wants_data, wants_script;

// clang-format off
static const Option options[] = {
    {"output", 'o', "FILE", .text = &output, .output.is_own = is_figure,
     .help = "an .svg, .png or .pdf file; without it, the terminal"},
    {"data", .flag = &wants_data, .help = "print the table for `gnuplot -c KIND.gp TABLE OUT.svg`"},
    {"script", .flag = &wants_script, .help = "print KIND.gp, or with the KIND `theme` what all share"},
    {"size", .value = "WxH", .text = &size, .help = "of the page, in pixels or as in 85x60mm"},
    {"font", .value = "NAME,PT", .text = &font, .help = "a family, a size in points, or both"},
    {"title", .value = "TEXT", .text = &figure.typed.title, .help = "in place of the kind's own"},
    {"caption", .value = "TEXT", .texts = &captions, .help = "a note or credit under the figure"},
    {"x-label", .value = "TEXT", .text = &figure.typed.x_label, .help = "in place of the kind's own"},
    {"y-label", .value = "TEXT", .text = &figure.typed.y_label, .help = "in place of the kind's own"},
    {"words", .value = "ITEM,CATEGORY", .text = &words, .help = "what to call them, as in artist,genre"},
    LABEL_OPTIONS(false),
    NAMES_OPTIONS,
    ENCODING_OPTION,
    // From here on, only some kinds take them.
    {"item", .value = "NAME", .texts = &request.items, .help = "an item to draw or to name"},
    {"category", .value = "NAME", .texts = &request.categories, .help = "a category to draw"},
    {"pair", .value = "A B", .texts = &pair, .help = "the categories of scatter, or the items of spie"},
    {"number", 'n', "N", .count = &request.number, .least = 1, .most = MAX_NUMBER,
     .help = "the most categories or bars (20), curves (12) or names on a map (30)"},
    {"centre", .value = "X", .number = &request.centre, .least = -1e100, .most = 1e100,
     .help = "the neutral value, where bars start and colours diverge"},
    {"quantity", .value = "TEXT", .text = &request.quantity, .help = "what the values are, such as AUC"},
    {"intervals", .value = "FILE", .text = &request.intervals, .help = "kin-interval's table, to draw too"},
    {"level", .value = "X", .number = &request.level, .most = 1, .help = "that of the intervals, such as 0.95"},
    {"core", .value = "FILE", .text = &request.core, .help = "kin-top's table, whose items a map names"},
    {"popularity", .value = "FILE", .text = &request.popularity,
     .help = "items and numbers; a map names the highest"},
    {"stats", .value = "FILE", .text = &request.stats, .help = "kin-mds's stress for a map, or kin-correlate's table for scatter"},
    {"fit", .value = "FILE", .text = &request.fit, .help = "the mean and deviation of each of the curves"},
    {0},
};
// clang-format on

static const Program program = {
    .name = "kin-plot",
    .summary = "draw a table as a figure",
    .operands = "KIND [FILE]",
    .required_operands = 1,
    .reads = "the table that KIND needs",
    .writes = "SVG, PNG or PDF, a drawing in the terminal, or the table that gnuplot draws",
    .details =
        "From affinities, probabilities or centralities: bars (one item), spie (one or two items' "
        "centralities; needs -l), scatter (two categories) and scatter3d (three).\n\n"
        "From labels: sizes. With -l, a FILE is a matrix of the items to count.\n\n"
        "From any matrix: heatmap, groups (of bars), histograms (of rows) and weights.\n\n"
        "From the filter named: map (kin-mds, kin-umap), explanation (kin-explain) and roc "
        "(kin-score --roc).\n\n"
        "From `category mean deviation`: surface, and curves (as --fit, over observed counts).",
    .example = "kin-correlate affinity.tsv | kin-plot heatmap -o genres.svg",
    .options = options,
};

typedef struct {
    const char *name;
    Preparation *prepare;
    size_t most_items, most_categories; // that may be typed
    const char *options;                // those that it takes, of the ones that not every kind does
} Kind;

static const Kind kinds[] = {
    {"bars", prepare_bars, 1, MAX_NUMBER, "item category number centre quantity intervals level"},
    {"spie", prepare_spie, 2, MAX_NUMBER, "item pair category number intervals level"},
    {"scatter", prepare_scatter, MAX_NUMBER, 2, "item pair category centre quantity stats"},
    {"scatter3d", prepare_scatter3d, 40, 3, "item category quantity"},
    {"map", prepare_map, MAX_NUMBER, 0, "item core popularity number stats"},
    {"heatmap", prepare_heatmap, 0, 0, "number centre quantity intervals level"},
    {"sizes", prepare_sizes, 0, 0, "number"},
    {"explanation", prepare_explanation, 1, 1, "item category number"},
    {"roc", prepare_roc, 0, MOST_CURVES, "category number"},
    {"weights", prepare_weights, 0, MAX_PANELS, "category number"},
    {"groups", prepare_groups, 0, 0, "number centre quantity"},
    {"histograms", prepare_histograms, MAX_PANELS, 0, "item quantity"},
    {"curves", prepare_curves, 0, MAX_PANELS, "category fit"},
    {"surface", prepare_surface, 0, 1, "category"},
};

static const Kind *find_kind(const char *name)
{
    const char *names = "";
    for (const Kind *kind = kinds; kind < kinds + LENGTH(kinds); kind++) {
        if (strcmp(kind->name, name) == 0)
            return kind;
        names = format_string("%s%s%s", names, *names ? ", " : "", kind->name);
    }
    fail_usage("`%s` is no kind of figure; choose from %s", name, names);
}

static void check_options(const Kind *kind)
{
    const Option *option = options;
    while (option->texts != &request.items)
        option++;
    for (; option->name; option++)
        if (option_is_set(option) && !text_is_among(text_of(option->name), kind->options))
            fail_usage("%s takes no --%s; its own options are: %s", kind->name, option->name,
                       kind->options);
    if (kind->prepare == prepare_spie && !given.labels)
        fail_usage("spie needs the categories' sizes; give -l LABELS");
    if (kind->prepare == prepare_curves && !request.fit)
        fail_usage("curves needs each category's mean and deviation; give --fit FILE");

    Strings *paired = kind->prepare == prepare_spie ? &request.items : &request.categories;
    if (pair.count && paired->count)
        fail_usage("--pair takes the place of --%s; give one of them",
                   paired == &request.items ? "item" : "category");
    *paired = pair.count ? pair : *paired;
    if (request.items.count > kind->most_items)
        fail_usage("%s has room for %zu --item", kind->name, kind->most_items);
    if (request.categories.count > kind->most_categories)
        fail_usage("%s has room for %zu --category", kind->name, kind->most_categories);
}

// Puts typed text, if there is any, in the form of names: on one line, without control characters.
static void normalise(const char **typed)
{
    if (!*typed)
        return;
    if (!is_utf8(text_of(*typed)) || strlen(*typed) > MAX_NAME_BYTES)
        fail_usage("text for a figure must be UTF-8, of at most %d bytes", MAX_NAME_BYTES);
    *typed = normal_name(text_of(*typed));
}

static void normalise_texts(void)
{
    const char **texts[] = {&figure.typed.title, &request.quantity, &figure.typed.x_label,
                            &figure.typed.y_label};
    for (size_t i = 0; i < LENGTH(texts); i++)
        normalise(texts[i]);
    const Strings lists[] = {captions, request.items, request.categories};
    for (size_t list = 0; list < LENGTH(lists); list++)
        for (size_t i = 0; i < lists[list].count; i++)
            normalise(&lists[list].values[i]);
    for (size_t i = 0; i < captions.count; i++)
        add_after(&figure.typed.caption, "\n", captions.values[i]);
}

static Canvas choose_canvas(void)
{
    if (!output && !wants_data && (size || font))
        fail_usage("the terminal has its own size and font; give -o FILE or --data");
    Canvas canvas = wants_data ? (Canvas){.format = ANY_FORMAT} : canvas_for(output);
    if (size)
        set_canvas_size(&canvas, size);
    set_canvas_font(&canvas, font ? font : "");
    return canvas;
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv);
    const char *name = operands.values[0];
    if ((output != NULL) + wants_data + wants_script > 1)
        fail_usage("give only one of -o, --data and --script");
    if (wants_script) {
        print_script(argv[0], strcmp(name, "theme") == 0 ? name : find_kind(name)->name);
        return 0;
    }
    const Kind *kind = find_kind(name);
    check_options(kind);
    normalise_texts();
    figure.canvas = choose_canvas();
    figure.words = plain_words();
    Text item = {words, strcspn(words, ",")};
    choose_word(&figure.words, NOUN_ITEM, item);
    choose_word(&figure.words, NOUN_CATEGORY,
                text_of(words + item.length + (words[item.length] != 0)));
    request.input = input_file(operands, 1);
    request.is_input_named = operands.count > 1;
    request.labels = given.labels;
    request.reading = main_reading();
    request.label_reading = label_reading();
    request.side_reading = side_reading();

    kind->prepare(&figure, &request);
    if (wants_data)
        write_whole(NULL, text_of(figure_table(&figure)));
    else
        draw_table(argv[0], name, figure_table(&figure), &figure.canvas, output);
    return 0;
}
