#include "plot/kinds.h"

#include "base/memory.h"

static const Kind kinds[] = {
    {"bars", prepare_bars, "item category number centre quantity intervals level"},
    {"spie", prepare_spie, "item pair category number intervals level"},
    {"scatter", prepare_scatter, "item pair category centre quantity stats"},
    {"scatter3d", prepare_scatter3d, "item category quantity"},
    {"map", prepare_map, "item core popularity number stats"},
    {"heatmap", prepare_heatmap, "number centre quantity intervals level"},
    {"sizes", prepare_sizes, "number"},
    {"explanation", prepare_explanation, "item category number"},
    {"roc", prepare_roc, "category number"},
    {"weights", prepare_weights, "category number"},
    {"groups", prepare_groups, "number centre quantity"},
    {"histograms", prepare_histograms, "item quantity"},
    {"curves", prepare_curves, "category fit"},
    {"surface", prepare_surface, "category"},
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
