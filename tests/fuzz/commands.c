// Fuzzes whole filters. An input is a command line, with single spaces, and then its files:
//
//     kin-affinity -l labels.tsv pairs.tsv
//     ==> labels.tsv <==
//     ...
//
// In a file named `long`, all but the first line is repeated until it fills several of the reader's
// blocks.
//
// Besides what the sanitizers find, it is a fault to write output and then fail, or to write a
// table that does not read back unchanged.
#include "commands.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "tables/sheet.h"
#include "tsv/writer.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILTERS = 16, MAX_WORDS = 16, MAX_FILES = 8, LONG_BYTES = 300000 };

static const char name_start[] = "\n==> ", name_end[] = " <==\n";

static struct {
    const char *name;
    Main *body;
} filters[MAX_FILTERS];
static size_t filter_count;

static char *folder;
static int origin;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const char *bytes, size_t size);

void offer_filter(const char *name, Main *body)
{
    filters[filter_count].name = name;
    filters[filter_count++].body = body;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    return place->level > 0 ? remove(path) : 0;
}

static void empty_folder(void)
{
    require(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0, "the folder can be emptied");
}

static void remove_folder(void)
{
    rmdir(folder);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) // NOLINT(readability-non-const-parameter)
{
    (void)argc, (void)argv;
    folder = format_string("%s/kindred-fuzz.XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    require(mkdtemp(folder), "there is a temporary folder");
    atexit(remove_folder);
    origin = open(".", O_RDONLY);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(memfd_create("output", 0), STDOUT_FILENO);
    return 0;
}

// Returns what precedes the marker, or all there is, and leaves what follows it.
static Text take_until(Text *rest, const char *marker)
{
    const char *end = rest->bytes + rest->length;
    const char *found = memmem(rest->bytes, rest->length, marker, strlen(marker));
    Text before = text_between(rest->bytes, found ? found : end);
    *rest = text_between(found ? found + strlen(marker) : end, end);
    return before;
}

static void save(const char *name, Text content)
{
    int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (file < 0)
        return;
    Buffer whole = {0};
    buffer_add(&whole, content);
    take_until(&content, "\n");
    while (strcmp(name, "long") == 0 && content.length > 0 && whole.length < LONG_BYTES)
        buffer_add(&whole, content);
    require(write(file, whole.bytes, whole.length) >= 0, "there is room for temporary files");
    free(whole.bytes);
    close(file);
}

static void save_files(Text rest)
{
    for (size_t count = 0; count < MAX_FILES && rest.length > 0; count++) {
        char *name = text_copy(take_until(&rest, name_end));
        Text content = take_until(&rest, name_start);
        if (!strchr(name, '/'))
            save(name, content);
        free(name);
    }
}

// Takes what has been written to standard output so far. The caller frees it.
static Buffer take_output(void)
{
    Buffer output = {0};
    size_t size = (size_t)lseek(STDOUT_FILENO, 0, SEEK_CUR);
    output.length = (size_t)pread(STDOUT_FILENO, buffer_room(&output, size + 1), size, 0);
    lseek(STDOUT_FILENO, 0, SEEK_SET);
    return output;
}

static int copy_table(int argc, char **argv)
{
    (void)argc;
    Sheet sheet =
        read_sheet(argv[0], (Reading){0}, &(Layout){.kind = "rows", .may_be_empty = true});
    Writer *out = writer_open(NULL);
    for (size_t column = 0; column < sheet.width; column++)
        write_string(out, sheet.header[column]);
    end_row(out);
    for (size_t row = 0; row < sheet.rows; row++) {
        for (size_t column = 0; column < sheet.width; column++)
            write_name(out, sheet_cell(&sheet, row, column));
        end_row(out);
    }
    writer_close(out);
    return 0;
}

static size_t count_cells(Text table)
{
    size_t count = 0;
    for (size_t i = 0; i < table.length; i++)
        count += table.bytes[i] == '\t' || table.bytes[i] == '\n';
    return count;
}

static void check_output(const char *filter, int status, Text output)
{
    require(status <= 2, "the exit status is 0, 1 or 2");
    require(status <= 0 || output.length == 0, "a filter that fails writes nothing");
    require(is_utf8(output), "output is UTF-8");
    // Help and versions are no tables.
    if (status != 0 || !memchr(output.bytes, '\t', output.length))
        return;
    save("output", output);
    require(run_as_process(copy_table, 1, (char *[]){"output"}) == 0, "output can be read");
    Buffer copy = take_output();
    require(count_cells(buffer_text(&copy)) == count_cells(output), "output keeps its cells");
    // kin-import leaves it to the reader to put names in normal form.
    require(text_equal(buffer_text(&copy), output) || strcmp(filter, "kin-import") == 0,
            "output reads back unchanged");
    free(copy.bytes);
}

static Main *find_filter(const char *name)
{
    for (size_t i = 0; i < filter_count; i++)
        if (strcmp(filters[i].name, name) == 0)
            return filters[i].body;
    return NULL;
}

static void run_command(char *command, Text files)
{
    if (strchr(command, '/') || strstr(command, ".."))
        return;
    char *words[MAX_WORDS + 1] = {0};
    int count = 0;
    while (count < MAX_WORDS && command)
        words[count++] = strsep(&command, " ");
    Main *body = find_filter(words[0]);
    if (!body)
        return;

    require(chdir(folder) == 0, "the temporary folder is there");
    save_files(files);
    int status = run_as_process(body, count, words);
    Buffer output = take_output();
    check_output(words[0], status, buffer_text(&output));
    free(output.bytes);
    require(fchdir(origin) == 0, "the fuzzer's own folder is there");
    empty_folder();
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    Text rest = {bytes, size};
    char *command = text_copy(take_until(&rest, name_start));
    run_command(command, rest);
    free(command);
    return 0;
}
