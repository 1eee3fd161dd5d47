#include "base/output.h"
#include "base/unicode.h"
#include "cli/shared_options.h"
#include "report/page.h"
#include "report/signature.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static const char *outline_path, *title, *caption;
static bool only_check;

static const Program program = {
    .name = "kin-report",
    .summary = "make a page of a folder's tables and figures",
    .operands = "DIR",
    .required_operands = 1,
    .reads = "the tables (.tsv) and figures (.svg, .png) in DIR",
    .writes = "DIR/index.html, one file that opens from disk with no network",
    .details = "Without an outline, the page shows every figure and table. An outline has lines "
               "such as:\n\n"
               "# Title\n"
               "## Section\n"
               "A paragraph.\n"
               "@figure map.svg | A caption.\n"
               "@table core.tsv group=category rows=5 | A caption.\n"
               "@search membership.tsv neighbours=nearest.tsv | Membership\n"
               "@map map.tsv\n\n"
               "The other lines are in the manual, under page.",
    .example = "kin-report --title 'Radio playlists' results",
    .options =
        (const Option[]){
            {"outline", .value = "FILE", .text = &outline_path, .help = "what the page holds"},
            {"title", .value = "TEXT", .text = &title, .help = "replaces the outline's title"},
            {"caption", .value = "TEXT", .text = &caption,
             .help = "a credit or remark under the title"},
            {"check", .flag = &only_check,
             .help = "write nothing; fail if DIR/index.html may not be replaced"},
            {0},
        },
};

int main(int argc, char **argv)
{
    const char *folder = input_file(parse_arguments(&program, argc, argv), 0);
    if ((title && !is_utf8(text_of(title))) || (caption && !is_utf8(text_of(caption))))
        fail_usage("--title and --caption take UTF-8 text");
    Outline outline = outline_path ? read_outline(outline_path) : (Outline){0};
    if (chdir(folder) != 0)
        fail_at(folder, 0, "%s; give a folder of tables and figures", strerror(errno));
    check_page(folder);
    if (only_check)
        return 0;
    if (!outline_path)
        outline = folder_outline();

    Buffer page = make_page(&outline, title, caption);
    write_whole(PAGE_FILE, buffer_text(&page));
    free(page.bytes);
    return 0;
}
