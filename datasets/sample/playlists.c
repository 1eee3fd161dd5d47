// The main synthetic sample: DIR/playlists.tsv and DIR/genres.tsv. The genres are real; every
// artist and playlist is invented.
#include "base/names.h"
#include "sample.h"

enum { SEED = 2008, ARTISTS = 900, PLAYLISTS = 12000, SHORTEST = 6, LONGEST = 24 };
enum { ROCK, POP, RNB, COUNTRY, HIP_HOP, ELECTRONIC, JAZZ, FOLK, METAL, BLUES, GENRES };

static const struct {
    const char *name;
    size_t artists;
} genres[GENRES] = {
    {"Rock", 170},      {"Pop", 140}, {"R&B", 105}, {"Country", 100}, {"Hip-Hop", 90},
    {"Electronic", 75}, {"Jazz", 65}, {"Folk", 60}, {"Metal", 55},    {"Blues", 40},
};

// How much listeners of one genre play the other, and the other way round.
static const double kinship[GENRES][GENRES] = {
    [ROCK] = {[METAL] = 0.5, [POP] = 0.2, [BLUES] = 0.2, [FOLK] = 0.1},
    [POP] = {[RNB] = 0.3, [ELECTRONIC] = 0.4},
    [RNB] = {[HIP_HOP] = 0.6, [JAZZ] = 0.15},
    [COUNTRY] = {[FOLK] = 0.5, [BLUES] = 0.1},
    [HIP_HOP] = {[ELECTRONIC] = 0.2},
    [JAZZ] = {[BLUES] = 0.5},
};

static const double CROSSING_OVER = 0.04, UNLABELLED = 0.08, MISLABELLED = 0.01, STRAYING = 0.01;

typedef struct {
    size_t genre;
    double taste[GENRES]; // how much it belongs to each genre; sums to 1
    double popularity;
} Artist;

static char *invent_word(Random *random)
{
    static const char *const starts[] = {"Bel", "Cal", "Dor", "Fen", "Gal", "Hol", "Is",   "Jor",
                                         "Kel", "Lum", "Mar", "Nev", "Or",  "Pel", "Quin", "Ros",
                                         "Sel", "Tam", "Ul",  "Ves", "Wil", "Yar", "Zel",  "Él"};
    static const char *const ends[] = {"ava", "eth", "ino", "ova", "usk", "ira", "wick", "ander",
                                       "isa", "orn", "elo", "ix",  "umi", "ard", "enne", "ö"};
    const char *start = PICK(random, starts);
    return format_string("%s%s", start, PICK(random, ends));
}

static void invent_name(Random *random, Names *names)
{
    static const char *const bands[] = {"Lanterns", "Orchard", "Ferries", "Parade", "Kites",
                                        "Harbour",  "Foxes",   "Signal",  "Union",  "Moths"};
    for (size_t known = names_count(names); names_count(names) == known;) {
        char *first = invent_word(random), *second = invent_word(random);
        size_t form = random_below(random, 10);
        char *name = form < 6   ? format_string("%s %s", first, second)
                     : form < 9 ? format_string("The %s %s", first, PICK(random, bands))
                                : format_string("%s & %s", first, second);
        names_add(names, text_of(name));
    }
}

static size_t other_genre(Random *random, size_t genre)
{
    return (genre + 1 + random_below(random, GENRES - 1)) % GENRES;
}

static Artist invent_artist(Random *random, size_t genre)
{
    Artist artist = {genre, .popularity = exp(0.6 * random_normal(random))};
    for (size_t other = 0; other < GENRES; other++)
        artist.taste[other] =
            1.5 * (kinship[genre][other] + kinship[other][genre]) * pow(random_uniform(random), 2);
    artist.taste[genre] = 1;
    if (random_uniform(random) < CROSSING_OVER) {
        artist.taste[other_genre(random, genre)] = 1.2;
        artist.popularity *= 2;
    }
    double sum = 0;
    for (size_t other = 0; other < GENRES; other++)
        sum += artist.taste[other];
    for (size_t other = 0; other < GENRES; other++)
        artist.taste[other] /= sum;
    return artist;
}

// An artist to play in a list of this genre: proposed evenly, and accepted by its appeal there.
static size_t draw_artist(Random *random, const Artist *artists, size_t genre)
{
    for (;;) {
        size_t artist = random_below(random, ARTISTS);
        double appeal = artists[artist].popularity * (artists[artist].taste[genre] + STRAYING);
        if (4 * random_uniform(random) < appeal)
            return artist;
    }
}

static void write_playlists(FILE *out, Random *random, const Artist *artists, const Names *names)
{
    for (size_t playlist = 1; playlist <= PLAYLISTS; playlist++) {
        size_t genre = artists[random_below(random, ARTISTS)].genre;
        for (size_t left = SHORTEST + random_below(random, LONGEST - SHORTEST + 1); left; left--)
            fprintf(out, "%zu\t%s\n", playlist,
                    names_get(names, draw_artist(random, artists, genre)).bytes);
    }
    finish_file(out);
}

static void write_genres(FILE *out, Random *random, const Artist *artists, const Names *names)
{
    for (size_t artist = 0; artist < ARTISTS; artist++) {
        double luck = random_uniform(random);
        size_t genre = artists[artist].genre;
        if (luck >= UNLABELLED)
            fprintf(out, "%s\t%s\n", names_get(names, artist).bytes,
                    genres[luck > 1 - MISLABELLED ? other_genre(random, genre) : genre].name);
    }
    finish_file(out);
}

int main(int argc, char **argv)
{
    Random random = random_stream(SEED, 0);
    static Artist artists[ARTISTS];
    Names *names = names_new();
    for (size_t genre = 0; genre < GENRES; genre++) {
        for (size_t i = 0; i < genres[genre].artists; i++) {
            artists[names_count(names)] = invent_artist(&random, genre);
            invent_name(&random, names);
        }
    }
    write_playlists(start_file(argv[argc - 1], "playlists.tsv", "playlist\tartist\n"), &random,
                    artists, names);
    write_genres(start_file(argv[argc - 1], "genres.tsv", "artist\tgenre\n"), &random, artists,
                 names);
    return 0;
}
