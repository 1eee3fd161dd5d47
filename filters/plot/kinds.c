#include "plot/kinds.h"

#include "base/memory.h"

static const Kind kinds[] = {
    {"bars", prepare_bars, "item category number centre quantity intervals level", 20},
    {"spie", prepare_spie, "item pair category number intervals level", 20},
    {"scatter", prepare_scatter, "item pair category centre quantity", 0},
    {"scatter3d", prepare_scatter3d, "item category quantity", 0},
    {"map", prepare_map, "item core popularity number stats", 30},
    {"heatmap", prepare_heatmap, "number centre quantity intervals level", 20},
    {"sizes", prepare_sizes, "number", 20},
    {"explanation", prepare_explanation, "item category number", 20},
    {"roc", prepare_roc, "category number", 12},
    {"weights", prepare_weights, "category number", 20},
    {"groups", prepare_groups, "number centre quantity", 20},
    {"histograms", prepare_histograms, "item quantity", 0},
    {"curves", prepare_curves, "category fit", 0},
    {"surface", prepare_surface, "category", 0},
};

const Kind *find_kind(const char *name)
{
    Buffer names = {0};
    for (const Kind *kind = kinds; kind < kinds + LENGTH(kinds); kind++) {
        if (strcmp(kind->name, name) == 0)
            return kind;
        buffer_add(&names, text_of(names.length ? ", " : ""));
        buffer_add(&names, text_of(kind->name));
    }
    fail_usage("`%s` is no kind of figure; choose from %s", name, names.bytes);
}
