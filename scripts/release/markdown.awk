# Turns the Markdown that the manual uses into kindred(7).

# `code`, **bold**, *italics* and [links](target), which keep only their text.
function inline(text,    done, span) {
    while (match(text, /`[^`]+`|\*\*[^*]+\*\*|\*[^* ][^*]*\*|\[[^]]+\]\([^)]+\)/)) {
        done = done escaped(substr(text, 1, RSTART - 1))
        span = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        if (span ~ /^`/)
            done = done bold(substr(span, 2, length(span) - 2))
        else if (span ~ /^\*\*/)
            done = done bold(substr(span, 3, length(span) - 4))
        else if (span ~ /^\*/)
            done = done italic(substr(span, 2, length(span) - 2))
        else
            done = done inline(substr(span, 2, index(span, "](") - 2))
    }
    return done escaped(text)
}

function split_row(row, cells,    count, i) {
    gsub(/\\\|/, SUBSEP, row)
    gsub(/^\||\| *$/, "", row)
    count = split(row, cells, "|")
    for (i = 1; i <= count; i++) {
        gsub(SUBSEP, "|", cells[i])
        cells[i] = inline(trimmed(cells[i]))
    }
    return count
}

# A row becomes an entry under its first cell, which fits any width of terminal.
function table_row(row,    cells, count, i) {
    count = split_row(row, cells)
    print ".TP\n\\&" cells[1]
    for (i = 2; i <= count; i++)
        if (cells[i] != "")
            print (i > 2 ? ".br\n" : "") (count > 2 ? headings[i] ": " : "") cells[i]
}

BEGIN { begin_page("kindred", 7, "the conventions and tables that all kin-* programs share") }

/^ *```/ { print (verbatim = !verbatim) ? ".IP\n.EX" : ".EE"; next }
verbatim { print escaped($0); next }

!NF { block = ""; next }
/^# / { print ".SH " escaped(toupper(substr($0, 3))); next }
sub(/^##+ /, "") { print ".SS " inline($0); next }

/^\|[-:| ]+$/ { next }
/^\|/ && block != "table" { split_row($0, headings); block = "table"; next }
/^\|/ { table_row($0); next }

sub(/^[-*] /, "") { print ".IP \\(bu 2"; block = "list" }
/^[0-9]+\. / && block != "paragraph" { print ".IP " $1 " 4"; sub(/^[0-9]+\. /, ""); block = "list" }
block == "" { print ".PP"; block = "paragraph" }
{ print inline(trimmed($0)) }
