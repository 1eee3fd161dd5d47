# Turns a program's --help into its man page.

function enter(name) {
    if (section != name)
        print ".SH " name
    section = name
}

# Text that roff prints as it is, so that a command can be pasted from the page.
{
    plain = $0
    gsub(/\\/, "\\e")
    gsub(/-/, "\\-")
    gsub(/'/, "\\(aq")
    gsub(/"/, "\\(dq")
    gsub(/`/, "\\(ga")
    gsub(/\^/, "\\(ha")
    gsub(/~/, "\\(ti")
    sub(section == "EXAMPLE" ? "^  " : "^ +", "")
    if (/^\./) $0 = "\\&" $0
}

# Names and options must not be hyphenated.
NR == 1 {
    print ".\\\" -*- coding: UTF-8 -*-"
    printf ".TH %s 1 \"\" \"Kindred %s\" \"Kindred Manual\"\n", toupper($1), version
    print ".nh\n.ad l\n.SH NAME"
}

!NF { last = ""; next }
/^Options:$/ { enter("OPTIONS"); next }
sub(/^Options for/, ".SS &") { sub(/:$/, "") }
/^Example:$/ { enter("EXAMPLE"); print ".EX"; next }
sub(/^Usage: /, "") { enter("SYNOPSIS"); sub(/^[^ ]+/, "\\fB&\\fR") }
/^(Reads|Writes): / { enter("DESCRIPTION"); print ".TP 8\n.B " substr($1, 1, length($1) - 1); sub(/^[^ ]+ +/, "") }

# "-n, --number N  its help": the help starts after two spaces, or on the next line.
section == "OPTIONS" && plain ~ /^  (-[a-zA-Z], |    )--[a-z]/ {
    split($0, parts, /  +/)
    help = substr($0, length(parts[1]) + 1)
    sub(/^ +/, "\n", help)
    gsub(/\|/, "|\\:", parts[1]) # a long choice may break there
    sub(/\\-\\-[^ ]+/, "&\\fR\\fI", parts[1])
    $0 = ".TP\n\\fB" parts[1] "\\fR" help
}

# In a paragraph, a line that ends before it has to is meant to.
section == "DESCRIPTION" && plain !~ /^(Reads:|Writes:|        )/ {
    if (length(last " " $1) < 80)
        print last == "" ? ".PP" : ".br"
    last = plain
}

{ print }

END { print ".EE\n.SH SEE ALSO\n.BR kindred (7)" }
