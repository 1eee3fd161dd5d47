load common

# The anchors that GitHub gives to a page's headings.
anchors_of() {
    awk '/^ *```/ { inside = !inside }
        !inside && sub(/^#+ /, "") { $0 = tolower($0); gsub(/[^a-z0-9_ -]/, ""); gsub(/ /, "-"); print }' "$1"
}

# Prints each link of the pages whose file or heading is missing. Other sites are not asked.
broken_links() {
    local page link file
    for page; do
        [[ -s $page ]] || echo "$page: missing"
        while read -r link; do
            file=$page
            [[ $link == \#* ]] || file=$(dirname "$page")/${link%%#*}
            [[ -e $file ]] && { [[ $link != *\#* ]] || grep -qxF -- "${link#*#}" <(anchors_of "$file"); } ||
                echo "$page: $link"
        done < <(grep -oE '\]\([^)]+|src="[^"]+' "$page" | sed -E 's/^(\]\(|src=")//; /^https?:/d')
    done
}

@test "a link to a missing file or heading is noticed" {
    cd "$BATS_TEST_TMPDIR"
    printf '%s\n' "## The paper's map" '[a](#the-papers-map) [b](page.md#map) [c](gone.md) [d](page.md)' >page.md
    broken_links page.md | diff - <(printf 'page.md: %s\n' 'page.md#map' gone.md)
}

@test "every link in the README, the changelog and the manual resolves" {
    # The last page's link must be reported, which shows that the search got that far.
    echo '[a](gone.md)' >last.md
    broken_links "$ROOT"/*.md "$ROOT"/docs/*.md "$ROOT/filters/lib/README.md" last.md |
        diff <(echo 'last.md: gone.md') -
}
