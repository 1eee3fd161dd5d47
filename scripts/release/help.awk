# Turns a program's --help into its man page.

function begin_page(name, summary) {
    print ".\\\" -*- coding: UTF-8 -*-"
    printf ".TH %s 1 \"\" \"Kindred %s\" \"Kindred Manual\"\n", toupper(name), version
    # Names and options must not be hyphenated.
    print ".nh\n.ad l\n.SH NAME\n" escaped(name " - " summary)
}

# Text that roff prints as it is, so that a command can be pasted from the page.
function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/"/, "\\(dq", text)
    gsub(/`/, "\\(ga", text)
    gsub(/\^/, "\\(ha", text)
    gsub(/~/, "\\(ti", text)
    return text ~ /^\./ ? "\\&" text : text
}

function trimmed(text) {
    gsub(/^ +| +$/, "", text)
    return text
}

function bold(text) {
    return "\\fB" escaped(text) "\\fR"
}

function italic(text) {
    return "\\fI" escaped(text) "\\fR"
}

function enter(name) {
    if (section != name)
        print ".SH " name
    section = name
}

# "-n, --number N  its help": the help starts after two spaces, or on the next line.
function option(line,    help, values) {
    if (match(line, /  +/)) {
        help = substr(line, RSTART + RLENGTH)
        line = substr(line, 1, RSTART - 1)
    }
    match(line, /--[a-z0-9-]+/)
    values = italic(substr(line, RSTART + RLENGTH))
    gsub(/\|/, "|\\:", values) # a long choice may break there
    print ".TP\n" bold(substr(line, 1, RSTART + RLENGTH - 1)) values
    if (help != "")
        print escaped(help)
}

function set_verbatim(wanted) {
    if (wanted != verbatim)
        print wanted ? ".EX" : ".EE"
    verbatim = wanted
}

BEGIN { HELP_WIDTH = 80 }

NR == 1 { begin_page(program = $1, substr($0, length($1 " - ") + 1)); next }

section == "EXAMPLE" { print escaped(substr($0, 3)); next }

!NF { set_verbatim(0); after_blank = 1; in_entry = 0; next }

/^Usage: / { enter("SYNOPSIS"); print bold(program) escaped(substr($0, length("Usage: " program) + 1)); next }
/^Options:$/ { enter("OPTIONS"); next }
/^Options .*:$/ { print ".SS " substr($0, 1, length - 1); next }
/^Example:$/ { enter("EXAMPLE"); set_verbatim(1); next }

section == "OPTIONS" {
    if (/^  (-[a-zA-Z], |    )--[a-z]/)
        option(trimmed($0))
    else
        print escaped(trimmed($0))
    next
}

/^(Reads|Writes): / {
    enter("DESCRIPTION")
    print ".TP 8\n" bold(substr($1, 1, length($1) - 1)) "\n" escaped(trimmed(substr($0, length($1) + 1)))
    in_entry = 1
    next
}

in_entry { print escaped(trimmed($0)); next }

# In a paragraph, a line that ends before it has to is meant to, and indented lines stay as they are.
{
    if (after_blank)
        print ".PP"
    else if (!verbatim && length(last " " $1) < HELP_WIDTH)
        print ".br"
    after_blank = 0
    last = $0
    set_verbatim(/^ /)
    print escaped($0)
}

END {
    set_verbatim(0)
    print ".SH SEE ALSO\n.BR kindred (7)"
}
