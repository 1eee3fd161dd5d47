#include "music/theory/score.h"

#include "base/memory.h"

#include <stdlib.h>

void score_add(Score *score, Sign sign)
{
    if (score->count == score->capacity)
        score->signs = grow(score->signs, &score->capacity, score->count + 1, sizeof sign);
    score->signs[score->count++] = sign;
}

void score_free(Score *score)
{
    free(score->signs);
    free(score->route);
}

// An event that may yet be made longer.
typedef struct {
    bool is_open;
    size_t event;
    Ticks start;
    size_t beat; // for a note: the beat that can continue it
} Held;

typedef struct {
    Piece *piece;
    Ticks now;
    size_t beat;   // counts the notes, groups of notes and rests so far
    Ticks advance; // the length of the first note of the group in hand, or 0
    Held chord;
    Held ties[INT8_MAX + 1]; // by line of the staff
} Player;

static double quarters(Ticks ticks)
{
    return (double)ticks / (double)QUARTER;
}

static Held start_event(Player *player, const Sign *sign, int pitch)
{
    piece_add(player->piece,
              (Event){.onset = quarters(player->now), .key = sign->key, .pitch = (int16_t)pitch});
    return (Held){true, player->piece->count - 1, player->now, 0};
}

static void end_event(const Player *player, Held held, Ticks end)
{
    player->piece->events[held.event].duration = quarters(end - held.start);
}

static void play_note(Player *player, const Sign *sign)
{
    // A tie carries an accidental over the bar line, so the line decides, and not the pitch.
    Held *held = &player->ties[sign->staff_line];
    bool continues =
        held->is_open && held->beat == player->beat &&
        (!sign->has_accidental || player->piece->events[held->event].pitch == sign->pitch);
    if (!continues)
        *held = start_event(player, sign, sign->pitch);
    end_event(player, *held, player->now + sign->length);
    held->is_open = sign->tied;
    held->beat = player->beat + 1;
}

static void play_chord(Player *player, const Sign *sign)
{
    // Of two symbols over one note, the second is an alternative.
    if (player->chord.is_open && player->chord.start == player->now)
        return;
    player->chord.is_open = false;
    if (sign->chord.triad == NO_CHORD)
        return;
    player->chord = start_event(player, sign, NO_PITCH);
    player->piece->events[player->chord.event].chord = sign->chord;
    player->piece->events[player->chord.event].label = sign->label;
}

static void play_sign(Player *player, const Sign *sign)
{
    if (sign->kind == CHORD_SIGN)
        play_chord(player, sign);
    else if (sign->kind == NOTE_SIGN)
        play_note(player, sign);
    else if (sign->kind == REST_SIGN)
        end_event(player, start_event(player, sign, NO_PITCH), player->now + sign->length);
    if (sign->kind != NOTE_SIGN && sign->kind != REST_SIGN)
        return;
    if (player->advance == 0)
        player->advance = sign->length;
    if (sign->with_next)
        return;
    player->now += player->advance;
    player->advance = 0;
    player->beat++;
    if (player->chord.is_open)
        end_event(player, player->chord, player->now);
}

void play_score(const Score *score, Piece *piece)
{
    Player player = {.piece = piece};
    for (size_t step = 0; step < score->route_length; step++)
        for (size_t i = score->route[step].from; i < score->route[step].to; i++)
            play_sign(&player, &score->signs[i]);
    // A symbol after the last note never sounds.
    if (player.chord.is_open && player.chord.start == player.now)
        piece->count--;
}
