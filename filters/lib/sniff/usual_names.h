// The header names that each role goes by, best first. docs/tables.md lists them.
#pragma once

// A bare `order` is none: it may as well be the order within a list.
#define USUAL_LISTS                                                                                \
    "list playlist pid basket session transaction invoice invoiceno orderid orderno ordernumber "  \
    "user customer "                                                                               \
    "listener"
#define USUAL_THINGS "item artist movie film product book isbn game track song piece tune"
#define USUAL_ITEMS USUAL_THINGS " title"
#define USUAL_RATINGS "rating userrating bookrating movierating stars score"
#define USUAL_ORDERS "order position pos"

// Side tables may call their item by a bare `id` or `name`.
#define USUAL_LABELLED USUAL_THINGS " id title name"
#define USUAL_GENRES "category categories genre label tag aisle department class"
#define USUAL_CATEGORIES USUAL_GENRES " author composer artist group fold type mode"

// What may stand above the ids of a matrix.
#define USUAL_IDS USUAL_LABELLED " " USUAL_CATEGORIES " " USUAL_LISTS

#define USUAL_FIRSTS "item1 artist1 movie1 product1 itema source from"
#define USUAL_SECONDS "item2 artist2 movie2 product2 itemb target to"
