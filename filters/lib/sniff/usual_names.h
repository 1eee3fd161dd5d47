// The header names that each role goes by, best first. docs/tables.md lists them.
#pragma once

#include "base/text.h"

#include <stdint.h>

#define USUAL_PLAYLISTS "playlist playlisttitle pid"
#define USUAL_OWNERS "user customer listener"
// A bare `order` is none: it may as well be the order within a list.
#define USUAL_LISTS                                                                                \
    "list " USUAL_PLAYLISTS                                                                        \
    " basket session transaction invoice invoiceno receipt receiptno billno orderid orderno "      \
    "ordernumber " USUAL_OWNERS " membernumber reviewer"
#define USUAL_THINGS                                                                               \
    "item artist movie film product book isbn game track song piece tune anime bggid sku asin"
#define USUAL_ITEMS USUAL_THINGS " title"
#define USUAL_RATINGS "rating userrating bookrating movierating stars score"
#define USUAL_ORDERS                                                                               \
    "order position pos trackposition trackpos songposition itemposition playlistposition "        \
    "listposition trackorder playorder sortorder addtocartorder"
#define USUAL_COUNTS                                                                               \
    "plays playcount numplays totalplays listens timesplayed listencount scrobbles weight count "  \
    "*quantity *qty units frequency freq"

// Side tables may call their item by a bare `id` or `name`.
#define USUAL_LABELLED USUAL_THINGS " id title name"
#define USUAL_GENRES "category categories genre label tag aisle department class"
#define USUAL_CATEGORIES USUAL_GENRES " author composer artist group fold type mode"

// What may stand above the ids of a matrix.
#define USUAL_IDS USUAL_LABELLED " " USUAL_CATEGORIES " " USUAL_LISTS

#define USUAL_FIRSTS "item1 artist1 movie1 product1 node1 id1 itema source src from"
#define USUAL_SECONDS "item2 artist2 movie2 product2 node2 id2 itemb target dst to"

// How the tables that Kindred writes start.
#define OWN_FIRST_COLUMNS "item item1 list piece category category1 explained"
// The headers of kin-import, whose first columns people use too.
#define OWN_HEADERS                                                                                \
    "playlist\tartist playlist\ttrack session\tartist session\ttrack session\titem "               \
    "user\tmovie\trating"

#define UNUSUAL SIZE_MAX

// How far down the usual names this one comes, or UNUSUAL. `Artist ID`, `artist_name` and
// `artist_id:token` count as `artist`, `playlist_genre` as `*genre`, and `Date#ann` as `date*`.
size_t usual_rank(const char *usual, Text name);

static inline bool is_usual_name(const char *usual, Text name)
{
    return usual_rank(usual, name) != UNUSUAL;
}

// Whether it ends in `id` or `uri`.
bool is_id_name(Text name);
// The name without a type as RecBole writes it: `item_id` for `item_id:token`.
Text untyped_name(Text name);
