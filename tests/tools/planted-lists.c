// planted-lists SEED ITEMS CATEGORIES LISTS: writes lists that each lean towards a category into
// events.tsv, each item's main category into labels.tsv, and both of its categories into both.tsv.
// Every seed samples the same population, in which low item numbers are popular.
#include "base/messages.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { LIST_LENGTH = 8 };

static size_t items, categories;

static size_t second_category(size_t item)
{
    return mix_bits(item) % categories;
}

static size_t draw_any(Random *random)
{
    double uniform = random_uniform(random);
    return (size_t)(uniform * uniform * (double)items);
}

static size_t draw_for(size_t theme, Random *random)
{
    double luck = random_uniform(random);
    size_t item = draw_any(random);
    if (luck < 0.5) {
        while (item % categories != theme)
            item = draw_any(random);
    } else if (luck < 0.7) {
        for (size_t tries = 0; tries < items && second_category(item) != theme; tries++)
            item = draw_any(random);
    }
    return item;
}

static FILE *start_table(const char *path, const char *header)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail("cannot write %s", path);
    fputs(header, file);
    return file;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        fail_usage("give SEED ITEMS CATEGORIES LISTS");
    Random random = random_stream(strtoul(argv[1], NULL, 10), 0);
    items = strtoul(argv[2], NULL, 10);
    categories = strtoul(argv[3], NULL, 10);
    size_t lists = strtoul(argv[4], NULL, 10);
    if (categories == 0 || items < categories)
        fail_usage("every category needs an item");

    FILE *events = start_table("events.tsv", "list\titem\n");
    for (size_t list = 0; list < lists; list++) {
        size_t theme = random_below(&random, categories);
        for (size_t i = 0; i < LIST_LENGTH; i++)
            fprintf(events, "l%zu\ti%zu\n", list, draw_for(theme, &random));
    }
    FILE *labels = start_table("labels.tsv", "item\tcategory\n");
    FILE *both = start_table("both.tsv", "item\tcategory\n");
    for (size_t item = 0; item < items; item++) {
        fprintf(labels, "i%zu\tc%zu\n", item, item % categories);
        fprintf(both, "i%zu\tc%zu|c%zu\n", item, item % categories, second_category(item));
    }
    return fclose(events) || fclose(labels) || fclose(both);
}
