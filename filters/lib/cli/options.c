#include "cli/options.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/threads.h"
#include "cli/help.h"
#include "cli/inputs.h"
#include "tsv/numbers.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>

static void append(Strings *strings, const char *value)
{
    strings->values = reallocate(strings->values, strings->count + 1, sizeof *strings->values);
    strings->values[strings->count++] = value;
}

static void check_range(const Option *option, double value, const char *typed)
{
    if (option_allows(option, value))
        return;
    if (option->most == 0)
        fail_usage("--%s is %s; give at least %.15g", option->name, typed, option->least);
    fail_usage("--%s is %s; give a value from %.15g to %.15g", option->name, typed, option->least,
               option->most);
}

static size_t count_from(const Option *option, const char *typed)
{
    uint64_t count = 0;
    if (!parse_count(text_of(typed), &count))
        fail_usage("--%s takes a whole number, not '%s'", option->name, typed);
    check_range(option, (double)count, typed);
    return count;
}

static double number_from(const Option *option, const char *typed)
{
    double number = 0;
    if (!parse_number(text_of(typed), '.', &number))
        fail_usage("--%s takes a number, not '%s'", option->name, typed);
    check_range(option, number, typed);
    return number;
}

static size_t bytes_from(const Option *option, const char *typed)
{
    static const char units[] = "KMGT";
    Text digits = {typed, strspn(typed, "0123456789.")};
    const char *rest = typed + digits.length;
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    rest += unit != NULL;
    double size = 0;
    if (!parse_number(digits, '.', &size) ||
        (*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0))
        fail_usage("--%s takes a size such as 500M or 2G, not '%s'", option->name, typed);
    size *= unit ? (double)(UINT64_C(1024) << 10 * (unit - units)) : 1;
    check_range(option, size, typed);
    return (size_t)MIN(size, 0x1p62);
}

static int choice_from(const Option *option, const char *typed)
{
    Text rest = text_of(option->value), choice;
    for (int position = 0; text_split(&rest, '|', &choice); position++)
        if (text_is(choice, typed))
            return position;
    fail_usage("--%s takes one of %s, not '%s'", option->name, option->value, typed);
}

static void store(const Option *option, const char *typed)
{
    if (!typed)
        fail_usage("--%s needs %s", option->name, option->value);
    if (option->count)
        *option->count = count_from(option, typed);
    else if (option->bytes)
        *option->bytes = bytes_from(option, typed);
    else if (option->number)
        *option->number = number_from(option, typed);
    else if (option->choice)
        *option->choice = choice_from(option, typed);
    else if (option->text)
        *option->text = typed;
    else
        append(option->texts, typed);
}

// Finds the option that an argument names, or the last of several, as in -qj1; NULL if there is
// none. *attached is the value of --name=VALUE or -nVALUE. The flags before it are set if asked.
static Option *find_option(Option *options, const char *argument, bool sets_flags,
                           const char **attached)
{
    bool is_long = argument[1] == '-';
    Text name = {argument + 2, is_long ? strcspn(argument + 2, "=") : 0};
    const char *rest = name.bytes + name.length;
    *attached = *rest ? rest + is_long : NULL;
    for (Option *option = options; option->name; option++) {
        if (is_long ? !text_is(name, option->name) : option->letter != argument[1])
            continue;
        if (is_long || !option->flag || !*attached || **attached == '-')
            return option;
        *option->flag |= sets_flags;
        return find_option(options, argument + 1, sets_flags, attached);
    }
    return NULL;
}

// Returns the last argument that the option at *argv uses. Its values may look like options.
static char **take_option(Option *options, char **argv, char **end, bool is_trial)
{
    const char *attached = NULL;
    Option *option = find_option(options, *argv, !is_trial, &attached);
    if (is_trial && (!option || option->flag))
        return argv;
    if (!option)
        fail_usage("unknown option '%s'", *argv);
    if (option->flag && attached)
        fail_usage("--%s takes no value", option->name);
    if (option->flag) {
        *option->flag = true;
        return argv;
    }
    for (Text rest = text_of(option->value), name; text_split(&rest, ' ', &name); attached = NULL) {
        const char *typed = attached ? attached : argv + 1 < end ? *++argv : NULL;
        if (!is_trial)
            store(option, typed);
    }
    option->required &= is_trial;
    return argv;
}

static _Noreturn void answer(const char *text)
{
    write_whole(NULL, text_of(text));
    exit(0);
}

// Returns the operands. A trial refuses nothing and stores nothing: it only answers --help and
// --version, before any option has replaced its default.
static Strings read_arguments(const Program *program, Option *options, char **argv, char **end,
                              bool is_trial)
{
    Strings operands = {0};
    for (bool options_ended = false; ++argv < end;) {
        if (options_ended || **argv != '-' || strcmp(*argv, "-") == 0) {
            append(&operands, *argv);
        } else if (strcmp(*argv, "--") == 0) {
            options_ended = true;
        } else if (text_is_among(text_of(*argv), "--help -h")) {
            answer(help_text(program, options));
        } else if (strcmp(*argv, "--version") == 0) {
            answer(format_string("%s (Kindred) " KINDRED_VERSION "\n", program->name));
        } else {
            argv = take_option(options, argv, end, is_trial);
        }
    }
    return operands;
}

// A new list: the program's own options, then the common ones.
static Option *joined(const Option *own, const Option *common, size_t common_count)
{
    size_t count = 0;
    while (own && own[count].name)
        count++;
    Option *all = allocate(count + common_count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = own[i];
    memcpy(all + count, common, common_count * sizeof *all);
    return all;
}

static bool is_output(const Option *option)
{
    return option->output.header || option->output.is_own;
}

static void keep_apart(const Option *output, const char *other, const char *role)
{
    if (other && output_replaces(*output->text, other))
        fail_usage("--%s would replace '%s', which is also %s; give another name", output->name,
                   *output->text, role);
}

static void check_output_option(const Option *output, const Option *options, Strings operands)
{
    keep_apart(output, "/dev/stdin", "standard input");
    keep_apart(output, "/dev/stdout", "standard output");
    for (size_t i = 0; i < operands.count; i++)
        keep_apart(output, operands.values[i], "an input");
    for (const Option *other = options; other->name; other++) {
        if (other == output || !other->value || strcmp(other->value, "FILE") != 0)
            continue;
        if (other->text)
            keep_apart(output, *other->text, is_output(other) ? "another output" : "an input");
        for (size_t i = 0; other->texts && i < other->texts->count; i++)
            keep_apart(output, other->texts->values[i], "an input");
    }
    check_output(*output->text, output->output);
}

Strings parse_arguments(const Program *program, int argc, char **argv)
{
    static size_t jobs;
    static bool answered;
    static const Option common[] = {
        {"jobs", 'j', "N", .count = &jobs, .least = 1, .most = 1024,
         .help = "the number of threads (default: one for each core)"},
        {"quiet", 'q', .flag = &quiet, .help = "say nothing on stderr but errors"},
        {"help", 'h', .flag = &answered, .help = "show this help"},
        {"version", .flag = &answered, .help = "show the version"},
    };
    program_name = program->name;
    signal(SIGXFSZ, SIG_IGN); // a file size limit is then reported like a full disk
    Option *options = joined(program->options, common, LENGTH(common));
    read_arguments(program, options, argv, argv + argc, true);
    Strings operands = read_arguments(program, options, argv, argv + argc, false);
    for (const Option *option = options; option->name; option++)
        if (option->required)
            fail_usage("--%s %s is needed", option->name, option->value);
    if (operands.count < program->required_operands)
        fail_usage("expected %s", program->operands);
    if (given.header && given.no_header)
        fail_usage("--header and --no-header contradict each other; give one");
    for (const Option *option = options; option->name; option++)
        if (is_output(option) && *option->text)
            check_output_option(option, options, operands);
    use_threads(jobs);
    free(options);
    return operands;
}

Strings input_files(Strings operands, size_t skip)
{
    static const char *standard_input[] = {"-"};
    if (operands.count <= skip)
        return (Strings){standard_input, 1};
    return (Strings){operands.values + skip, operands.count - skip};
}

const char *input_file(Strings operands, size_t skip)
{
    Strings files = input_files(operands, skip);
    if (files.count > 1)
        fail_usage("one input is read, but both '%s' and '%s' were given", files.values[0],
                   files.values[1]);
    return files.values[0];
}
