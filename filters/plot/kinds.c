#include "plot/kinds.h"

#include "base/memory.h"

enum { MAX_PANELS = 12 };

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

const Kind *find_kind(const char *name)
{
    const char *names = "";
    for (const Kind *kind = kinds; kind < kinds + LENGTH(kinds); kind++) {
        if (strcmp(kind->name, name) == 0)
            return kind;
        names = format_string("%s%s%s", names, *names ? ", " : "", kind->name);
    }
    fail_usage("`%s` is no kind of figure; choose from %s", name, names);
}
