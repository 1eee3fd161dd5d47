// random-events SEED LISTS ITEMS: synthetic playlists, with repeats and awkward names.
#include "base/memory.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    // One name would open a quoted cell that another would close.
    static const char *const styles[][2] = {
        {"", ""},           {"0", ""},
        {"Band ", ""},      {"\"x", ""},
        {"", "\""},         {"Caf\u00e9 ", ""},
        {"Pond, The ", ""}, {"A name that is longer than a padded piece ", ""}};
    if (argc != 4)
        return 2;
    Random random = random_stream(strtoull(argv[1], NULL, 10), 0);
    size_t lists = strtoull(argv[2], NULL, 10), items = strtoull(argv[3], NULL, 10);

    puts("playlist\tartist");
    for (size_t list = 0; list < lists; list++) {
        for (size_t left = 1 + random_below(&random, 20); left > 0; left--) {
            size_t item = random_below(&random, 1 + random_below(&random, items));
            const char *const *style = styles[item % LENGTH(styles)];
            printf("%s%zu\t%s%zu%s\n", list % 3 ? "" : "p", list, style[0], item, style[1]);
        }
    }
    return 0;
}
