/* Solves sets of outer cells from those one cell smaller. `layers.py` describes the layout. */

#include <stdint.h>
#include <string.h>

enum { INNER = 8, CELLS = 36, SYMMETRIES = 8, WORDS = 4 };

/* A bit for each subset of the inner cells. */
typedef uint64_t Vector __attribute__((vector_size(8 * WORDS)));

typedef struct {
    uint64_t neighbours[CELLS];
    uint8_t images[SYMMETRIES][CELLS];
    uint8_t numbers[64]; /* Of the cell at each bit of the rules' bitboards. */
} Board;

#define FOUR(word) {word, word, word, word}
#define EACH(bit, mask) \
    for (uint64_t rest = (mask), bit; rest && (bit = __builtin_ctzll(rest), 1); rest &= rest - 1)

/* The subsets that hold each inner cell. */
static const Vector HOLDING[INNER] = {
    FOUR(0xAAAAAAAAAAAAAAAA), FOUR(0xCCCCCCCCCCCCCCCC), FOUR(0xF0F0F0F0F0F0F0F0),
    FOUR(0xFF00FF00FF00FF00), FOUR(0xFFFF0000FFFF0000), FOUR(0xFFFFFFFF00000000),
    {0, ~0ULL, 0, ~0ULL}, {0, 0, ~0ULL, ~0ULL},
};

static inline int any(Vector v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }

/* Exchange the subsets that hold a cell with those that lack it. */
static inline Vector toggled(Vector v, int cell) {
    if (cell == 6) return (Vector){v[1], v[0], v[3], v[2]};
    if (cell == 7) return (Vector){v[2], v[3], v[0], v[1]};
    return (v & HOLDING[cell]) >> (1 << cell) | (v << (1 << cell) & HOLDING[cell]);
}

/* The subsets from which condemning one cell leads to any of `v`. */
static inline Vector one_larger(Vector v) {
    Vector larger = {0, v[0], v[0], v[1] | v[2]};
    for (int cell = 0; cell < 6; cell++) larger |= v << (1 << cell) & HOLDING[cell];
    return larger;
}

/* Undo a symmetry on some vectors, by exchanging two cells at a time. */
static void turn_back(Vector *vectors, int count, const uint8_t *images) {
    int at[INNER];
    for (int cell = 0; cell < INNER; cell++) at[images[cell]] = cell;
    for (int one = 0; one < INNER; one++)
        while (at[one] != one) {
            int other = at[one];
            at[one] = at[other], at[other] = other;
            Vector moving = HOLDING[one] ^ HOLDING[other];
            for (Vector *v = vectors; v < vectors + count; v++)
                *v ^= (*v ^ toggled(toggled(*v, one), other)) & moving;
        }
}

/* A record lists its distinct words, its distinct vectors as four of those, and then a vector for
   each mover and opponent. Numbers under SHORT take one byte, the others two. */

enum { SHORT = 224, MOST_WORDS = CELLS * CELLS * WORDS, SLOT_BITS = 13 };

/* Numbers words in the order of their first use, but zero is always the first. */
typedef struct {
    uint16_t count, slots[1 << SLOT_BITS];
    uint64_t words[MOST_WORDS];
} Dictionary;

static void clear(Dictionary *d) {
    memset(d->slots, 0, sizeof d->slots);
    d->count = 1, d->words[0] = 0;
}

static inline uint64_t number_of(Dictionary *d, uint64_t word) {
    if (!word) return 0;
    unsigned slot = (word ^ word >> 29) * 0x9E3779B97F4A7C15 >> (64 - SLOT_BITS);
    while (d->slots[slot] && d->words[d->slots[slot]] != word) slot = (slot + 1) % (1 << SLOT_BITS);
    if (!d->slots[slot]) d->words[d->slots[slot] = d->count++] = word;
    return d->slots[slot];
}

static inline void put(uint8_t **to, unsigned number) {
    if (number >= SHORT) *(*to)++ = SHORT + number / 256;
    *(*to)++ = number;
}

static inline unsigned take(const uint8_t **from) {
    unsigned number = *(*from)++;
    return __builtin_expect(number < SHORT, 1) ? number : (number - SHORT) * 256 + *(*from)++;
}

static uint8_t *write_record(uint8_t *to, Vector losses[][CELLS], int size) {
    Dictionary words, vectors;
    uint16_t entries[CELLS * CELLS], *entry = entries;
    clear(&words), clear(&vectors);
    for (int mover = 0; mover < size; mover++)
        for (int foe = 0; foe < size; foe++) {
            uint64_t four = 0;
            if (any(losses[mover][foe]))
                for (int i = 0; i < WORDS; i++)
                    four |= number_of(&words, losses[mover][foe][i]) << 16 * i;
            *entry++ = number_of(&vectors, four);
        }
    put(&to, words.count);
    to = (uint8_t *)memcpy(to, words.words, 8 * words.count) + 8 * words.count;
    put(&to, vectors.count);
    for (int v = 0; v < vectors.count; v++)
        for (int i = 0; i < WORDS; i++) put(&to, (uint16_t)(vectors.words[v] >> 16 * i));
    for (int i = 0; i < size * size; i++) put(&to, entries[i]);
    return to;
}

/* Add a record's bits to a matrix. It was stored under `images`; its cells go to `places`. */
static void read_record(
    Vector matrix[][CELLS], const uint8_t *from, int size, const uint8_t *images,
    const uint8_t *places
) {
    Vector vectors[CELLS * CELLS];
    int count = take(&from);
    const uint8_t *words = from;
    from += 8 * count;
    count = take(&from);
    for (int i = 0; i < count * WORDS; i++)
        memcpy((uint8_t *)vectors + 8 * i, words + 8 * take(&from), 8);
    turn_back(vectors, count, images);
    for (int mover = 0; mover < size; mover++) {
        Vector *row = matrix[places[mover]];
        for (int foe = 0; foe < size; foe++) row[places[foe]] |= vectors[take(&from)];
    }
}

/* The sets of one size in order, and where the record of each starts. */
typedef struct {
    int64_t count;
    const uint32_t *sets;
    const int64_t *starts;
    const uint8_t *records;
} Layer;

static const uint8_t *record_of(const Layer *layer, uint32_t set) {
    int64_t at = 0;
    for (int64_t span = layer->count; span > 1; span -= span / 2)
        at += layer->sets[at + span / 2] <= set ? span / 2 : 0;
    return layer->records + layer->starts[at];
}

/* Mark in `wins[foe][step]` where a step there wins by then condemning an outer cell. */
static void condemn_outer(
    Vector wins[][CELLS], const Board *board, const uint8_t *cells, int size, const Layer *smaller
) {
    uint64_t turned[SYMMETRIES] = {0};
    for (int turn = 0; turn < SYMMETRIES; turn++)
        for (int i = 0; i < size; i++) turned[turn] |= 1ULL << board->images[turn][cells[i]];
    for (int gone = INNER; gone < size; gone++) {
        uint64_t least = ~0ULL;
        const uint8_t *images = 0;
        for (int turn = 0; turn < SYMMETRIES; turn++) {
            uint64_t left = turned[turn] ^ 1ULL << board->images[turn][cells[gone]];
            if (left < least) least = left, images = board->images[turn];
        }
        uint8_t places[CELLS];
        EACH(i, ((1ULL << size) - 1) ^ 1ULL << gone)
            places[__builtin_popcountll(least & ((1ULL << images[cells[i]]) - 1))] = i;
        read_record(wins, record_of(smaller, least >> INNER), size - 1, images, places);
    }
}

/* Find `losses[mover][foe]`, now that inner cells may be condemned too. Each bit depends only on
   smaller subsets, so working out again whatever depends on a change ends at the one answer. */
static void condemn_inner(
    Vector losses[][CELLS], Vector outer_wins[][CELLS], const uint64_t *exits, int size
) {
    Vector open[CELLS], wins[CELLS][CELLS];
    uint64_t all = (1ULL << size) - 1, stale[CELLS], changed[CELLS] = {0};
    for (int i = 0; i < size; i++) {
        open[i] = i < INNER ? HOLDING[i] : ~(Vector){0};
        stale[i] = all ^ 1ULL << i;
        memset(losses[i], 0, size * sizeof(Vector));
        memcpy(wins[i], outer_wins[i], size * sizeof(Vector));
    }
    for (uint64_t pending = all; pending;)
        EACH(foe, pending) {
            pending ^= 1ULL << foe;
            EACH(step, changed[foe]) {
                Vector won = outer_wins[foe][step] | one_larger(losses[foe][step]);
                stale[foe] |= exits[step] & -(uint64_t)any(won ^ wins[foe][step]);
                wins[foe][step] = won;
            }
            EACH(mover, stale[foe] & ~(1ULL << foe)) {
                Vector lost = open[mover] & open[foe];
                EACH(step, exits[mover]) lost &= ~wins[foe][step];
                uint64_t differs = any(lost ^ losses[mover][foe]);
                changed[mover] |= differs << foe, pending |= differs << mover;
                losses[mover][foe] = lost;
            }
            stale[foe] = changed[foe] = 0;
        }
}

/* Write the records of some sets one after the other, and the length of each. */
void solve(
    const Board *board, const Layer *smaller, const uint32_t *sets, int count, uint8_t *records,
    int64_t *lengths
) {
    Vector wins[CELLS][CELLS], losses[CELLS][CELLS];
    for (int index = 0; index < count; index++) {
        uint8_t cells[CELLS];
        uint64_t exits[CELLS] = {0};
        int size = 0;
        EACH(cell, (uint64_t)sets[index] << INNER | ((1 << INNER) - 1)) cells[size++] = cell;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++)
                exits[i] |= (board->neighbours[cells[i]] >> cells[j] & 1) << j;
            memset(wins[i], 0, size * sizeof(Vector));
        }
        condemn_outer(wins, board, cells, size, smaller);
        condemn_inner(losses, wins, exits, size);
        records += lengths[index] = write_record(records, losses, size) - records;
    }
}

/* Return the places of the opponent where the mover loses, with a subset of the inner cells. */
static uint64_t read_row(const uint8_t *from, int size, int subset, int mover) {
    uint8_t lost[CELLS * CELLS];
    uint64_t foes = 0;
    int count = take(&from);
    const uint8_t *words = from;
    from += 8 * count;
    count = take(&from);
    for (int v = 0; v < count; v++) {
        unsigned four[WORDS];
        uint64_t word;
        for (int i = 0; i < WORDS; i++) four[i] = take(&from);
        memcpy(&word, words + 8 * four[subset / 64], 8);
        lost[v] = word >> subset % 64 & 1;
    }
    for (int i = 0; i < mover * size; i++) take(&from);
    for (int foe = 0; foe < size; foe++) foes |= (uint64_t)lost[take(&from)] << foe;
    return foes;
}

/* For each set of open cells and mover, write the opponent's cells where the mover loses. All
   three are bitboards of the rules. The sets must be in the layer, and hold their movers. */
void look_up(
    const Board *board, const Layer *layer, int64_t count, const uint64_t *tiles,
    const uint64_t *movers, uint64_t *foes
) {
    for (int64_t at = 0; at < count; at++) {
        uint64_t least = ~0ULL;
        const uint8_t *images = 0;
        for (int turn = 0; turn < SYMMETRIES; turn++) {
            uint64_t turned = 0;
            EACH(bit, tiles[at]) turned |= 1ULL << board->images[turn][board->numbers[bit]];
            if (turned < least) least = turned, images = board->images[turn];
        }
        uint64_t placed = least | ((1 << INNER) - 1);
        uint8_t places[64];
        EACH(bit, tiles[at])
            places[bit] = __builtin_popcountll(placed & ((1ULL << images[board->numbers[bit]]) - 1));
        uint64_t row = read_row(
            record_of(layer, least >> INNER), __builtin_popcountll(placed), least % (1 << INNER),
            places[__builtin_ctzll(movers[at])]
        );
        foes[at] = 0;
        EACH(bit, tiles[at]) foes[at] |= (row >> places[bit] & 1) << bit;
    }
}
