#include "notation/file_list.h"

#include "base/memory.h"
#include "base/messages.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

static bool cut_extension(Text *name, const char *extensions)
{
    for (Text rest = text_of(extensions), extension; text_split(&rest, ' ', &extension);)
        if (name->length > extension.length &&
            strncasecmp(name->bytes + name->length - extension.length, extension.bytes,
                        extension.length) == 0) {
            name->length -= extension.length;
            return true;
        }
    return false;
}

static Text unzipped_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    Text name = text_of(slash ? slash + 1 : path);
    cut_extension(&name, ".gz");
    return name;
}

Text file_stem(const char *path, const char *extensions)
{
    Text name = unzipped_name(path);
    cut_extension(&name, extensions);
    return name;
}

static void add_path(FileList *list, const char *path)
{
    list->paths = grow(list->paths, &list->capacity, list->count + 1, sizeof *list->paths);
    list->paths[list->count++] = text_copy(text_of(path));
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void list_folder(FileList *list, const char *path, const char *extensions)
{
    char *roots[] = {text_copy(text_of(path)), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        fail_at(path, 0, "%s; check the folder", strerror(errno));
    for (FTSENT *entry; (entry = fts_read(walk));) {
        Text name = unzipped_name(entry->fts_name);
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            fail_at(entry->fts_path, 0, "%s; check the folder", strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && cut_extension(&name, extensions))
            add_path(list, entry->fts_path);
    }
    fts_close(walk);
    free(roots[0]);
}

void list_files(FileList *list, const char *path, const char *extensions)
{
    struct stat status;
    size_t before = list->count;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        add_path(list, path);
    else
        list_folder(list, path, extensions);
    if (list->count == before)
        fail_at(path, 0, "no file in this folder ends in %s; name the files themselves",
                extensions);
}

void file_list_free(FileList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
}
