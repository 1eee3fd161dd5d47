#include "base/files.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/names.h"
#include "base/unicode.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    Files files;
    size_t capacity;
    const char *wanted;
    Names *seen; // device and inode of each file and folder
    size_t matches;
} Search;

static Text base_name_unzipped(const char *path)
{
    const char *slash = strrchr(path, '/');
    Text name = text_of(slash ? slash + 1 : path);
    if (name.length > 3 && strcmp(name.bytes + name.length - 3, ".gz") == 0)
        name.length -= 3;
    return name;
}

static bool is_wanted(const char *path, const char *wanted)
{
    char *name = text_copy(base_name_unzipped(path));
    bool matches = false;
    for (Text rest = text_of(wanted), piece; !matches && text_split(&rest, ' ', &piece);) {
        char *pattern = text_copy(piece);
        matches = fnmatch(pattern, name, FNM_CASEFOLD) == 0;
        free(pattern);
    }
    free(name);
    return matches;
}

static bool is_new(Search *search, const struct stat *status)
{
    char *identity = format_string("%jx %jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
    size_t known = names_count(search->seen);
    names_add(search->seen, text_of(identity));
    free(identity);
    return names_count(search->seen) > known;
}

// Hidden files include the ._NAME companions that macOS puts into archives.
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

// Byte order, except that runs of digits count as numbers.
static int natural_order(const struct dirent **first, const struct dirent **second)
{
    for (char *a = (char *)(*first)->d_name, *b = (char *)(*second)->d_name; *a && *b;) {
        bool are_numbers = is_digit(*a) && is_digit(*b);
        unsigned long long one = are_numbers ? strtoull(a, &a, 10) : (unsigned char)*a++;
        unsigned long long other = are_numbers ? strtoull(b, &b, 10) : (unsigned char)*b++;
        if (one != other)
            return one < other ? -1 : 1;
        if (!*a != !*b)
            return *a ? 1 : -1;
    }
    return strcmp((*first)->d_name, (*second)->d_name);
}

static void visit(Search *search, const char *path, bool is_operand);

static void visit_folder(Search *search, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, natural_order);
    if (count < 0)
        fail_at(folder, 0, "cannot list this folder: %s", strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        char *path = format_string("%s%s%s", folder, slash, entries[i]->d_name);
        visit(search, path, false);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

static void visit(Search *search, const char *path, bool is_operand)
{
    struct stat status;
    bool exists = strcmp(path, "-") != 0 && stat(path, &status) == 0;
    bool is_folder = exists && S_ISDIR(status.st_mode);
    if (!is_folder && !is_operand && !is_wanted(path, search->wanted))
        return;

    size_t earlier_matches = search->matches;
    if (exists && !is_new(search, &status)) {
        note_at(path, 0, "named twice; read once");
        search->matches += is_operand;
    } else if (is_folder) {
        visit_folder(search, path);
    } else {
        Files *files = &search->files; // if it is missing, its reader will say so
        files->paths = grow(files->paths, &search->capacity, files->count + 1, sizeof(char *));
        files->paths[files->count++] = text_copy(text_of(path));
        search->matches++;
    }
    if (is_operand && search->matches == earlier_matches)
        fail_at(path, 0, "this folder has no file named %s; name the files themselves",
                search->wanted);
}

Files find_files(const char *const *operands, size_t count, const char *wanted)
{
    Search search = {.wanted = wanted, .seen = names_new()};
    for (size_t i = 0; i < count; i++)
        visit(&search, operands[i], true);
    names_free(search.seen);
    return search.files;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat one, other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

Text file_stem(const char *path)
{
    Text name = base_name_unzipped(path);
    const char *dot = text_find_last(name, '.');
    return dot && dot > name.bytes ? text_between(name.bytes, dot) : name;
}

Text file_title(const char *path)
{
    Text stem = strcmp(path, "-") == 0 ? text_of("stdin") : file_stem(path);
    if (!is_utf8(stem))
        fail_at(path, 0, "the file's name, which names its list, is not UTF-8; rename it");
    return stem;
}
