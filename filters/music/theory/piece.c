#include "music/theory/piece.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

void piece_add(Piece *piece, Event event)
{
    if (piece->count == piece->capacity)
        piece->events = grow(piece->events, &piece->capacity, piece->count + 1, sizeof event);
    piece->events[piece->count++] = event;
}

static bool is_sorted(const Piece *piece)
{
    for (size_t i = 1; i < piece->count; i++)
        if (piece->events[i].onset < piece->events[i - 1].onset)
            return false;
    return true;
}

void piece_sort(Piece *piece)
{
    if (is_sorted(piece))
        return;
    uint32_t *order =
        sorted_order(&piece->events->onset, piece->count, sizeof(Event) / sizeof(double));
    Event *sorted = allocate(piece->count, sizeof *sorted);
    for (size_t i = 0; i < piece->count; i++)
        sorted[i] = piece->events[order[i]];
    free(order);
    free(piece->events);
    *piece = (Piece){sorted, piece->count, piece->count};
}

void give_key(Piece *piece, Key key)
{
    for (size_t i = 0; i < piece->count; i++)
        if (!key_is_known(piece->events[i].key))
            piece->events[i].key = key;
}

Repertoire repertoire_new(void)
{
    Names *names = names_new();
    return (Repertoire){names, .taken.names = names, .labels = names_new()};
}

Piece *repertoire_add(Repertoire *repertoire, Text title)
{
    add_unique_name(&repertoire->taken, title);
    repertoire->pieces =
        grow(repertoire->pieces, &repertoire->capacity, repertoire->count + 1, sizeof(Piece));
    Piece *piece = &repertoire->pieces[repertoire->count++];
    *piece = (Piece){0};
    return piece;
}
