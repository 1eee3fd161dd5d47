# What help.awk and markdown.awk share.

function begin_page(name, section, summary) {
    print ".\\\" -*- coding: UTF-8 -*-"
    printf ".TH %s %d \"\" \"Kindred %s\" \"Kindred Manual\"\n", toupper(name), section, version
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
