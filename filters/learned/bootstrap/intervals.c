#include "learned/bootstrap/intervals.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

static double cell_of(const Matrix *run, size_t item, size_t category)
{
    return item < run->rows && category < run->columns ? matrix_row(run, item)[category] : NAN;
}

size_t runs_needed(double level)
{
    return (size_t)ceil((1 + level) / (1 - level) - 1e-9);
}

// The chance that Student's t lies within ±sqrt(freedom) tan(angle): the integral of
// cos^(freedom - 1) up to that angle, over that up to a right angle, by the reduction formula.
static double student_within(double angle, size_t freedom)
{
    bool is_odd = freedom % 2;
    double chance = is_odd ? angle / M_PI_2 : sin(angle);
    double term = sin(angle) * cos(angle) * (is_odd ? 1 / M_PI_2 : cos(angle) / 2);
    for (size_t power = is_odd ? 2 : 3; power < freedom; power += 2) {
        chance += term;
        term *= cos(angle) * cos(angle) * (double)power / (double)(power + 1);
    }
    return chance;
}

static double student_quantile(double level, size_t freedom)
{
    double low = 0, high = M_PI_2;
    for (int halving = 0; halving < 50; halving++) {
        double middle = (low + high) / 2;
        *(student_within(middle, freedom) < level ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

// The first of the scales of probabilities, correlations and centralities that holds every value.
static Interval bounds_of(const Runs *runs)
{
    Interval seen = {INFINITY, -INFINITY};
    for (size_t i = 0; i <= runs->count; i++) {
        const Matrix *run = i < runs->count ? &runs->of[i] : &runs->estimate;
        for (size_t cell = 0; cell < run->rows * run->columns; cell++) {
            seen.low = MIN(run->values[cell], seen.low); // in this order, NAN is passed over
            seen.high = MAX(run->values[cell], seen.high);
        }
    }
    static const Interval SCALES[] = {{0, 1}, {-1, 1}, {0, 100}};
    for (size_t i = 0; i < LENGTH(SCALES); i++)
        if (SCALES[i].low <= seen.low && seen.high <= SCALES[i].high)
            return SCALES[i];
    return (Interval){-INFINITY, INFINITY};
}

Coverage coverage_of(const Runs *runs, double level)
{
    Coverage coverage = {level, bounds_of(runs), allocate(runs->count + 1, sizeof(double))};
    for (size_t count = 2; count <= runs->count && count < runs_needed(level); count++)
        coverage.student[count] = student_quantile(level, count - 1);
    return coverage;
}

// Runs are few, so each value is moved into its place as it comes.
static size_t sort_cell(const Runs *runs, size_t item, size_t category, double *sorted)
{
    size_t count = 0;
    for (size_t run = 0; run < runs->count; run++) {
        double value = cell_of(&runs->of[run], item, category);
        if (isnan(value))
            continue;
        size_t i = count++;
        for (; i > 0 && sorted[i - 1] > value; i--)
            sorted[i] = sorted[i - 1];
        sorted[i] = value;
    }
    return count;
}

// Places are counted from 1.
static double value_at(const double *sorted, double place)
{
    size_t whole = (size_t)place;
    double below = sorted[whole - 1], part = place - (double)whole;
    return part > 0 ? below + part * (sorted[whole] - below) : below;
}

static Interval percentile_interval(const double *sorted, size_t count, double level)
{
    // n values cut the line into n + 1 equally likely parts. Counting n - 1 parts, as most software
    // does, would make a 95% interval from 40 runs cover only 90%. Rounding keeps a place that is
    // whole in decimals whole in binary.
    double parts = (double)(count + 1), place = MAX(round(parts * (1 - level) / 2 * 1e9) / 1e9, 1);
    return (Interval){value_at(sorted, place), value_at(sorted, parts - place)};
}

// Where one more run would fall, if runs are normal. Never narrower than their range.
static Interval prediction_interval(const double *sorted, size_t count, double student)
{
    double n = (double)count, mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += sorted[i] / n;
    for (size_t i = 0; i < count; i++)
        squares += (sorted[i] - mean) * (sorted[i] - mean);
    double reach = student * sqrt(squares / (n - 1) * (1 + 1 / n));
    return (Interval){MIN(mean - reach, sorted[0]), MAX(mean + reach, sorted[count - 1])};
}

Interval cell_interval(const Runs *runs, const Coverage *coverage, size_t item, size_t category,
                       double *room)
{
    size_t count = sort_cell(runs, item, category, room);
    if (count < 2)
        return (Interval){NAN, NAN};
    Interval interval = coverage->student[count] > 0
                            ? prediction_interval(room, count, coverage->student[count])
                            : percentile_interval(room, count, coverage->level);
    // A resample lacks a third of the lists and repeats others, which moves all runs the same way.
    // Moved back by that bias the interval lies around the estimate. Where it was, it allows for an
    // estimate that is extreme by luck. So it spans both.
    double estimate = cell_of(&runs->estimate, item, category);
    if (!isnan(estimate)) {
        double median = value_at(room, (double)(count + 1) / 2);
        interval.low = MIN(interval.low, estimate - (median - interval.low));
        interval.high = MAX(interval.high, estimate + (interval.high - median));
    }
    return (Interval){MAX(interval.low, coverage->bounds.low),
                      MIN(interval.high, coverage->bounds.high)};
}

// The lowest value that is among a category's `size` highest.
static double core_threshold(const Matrix *run, const bool *competes, const Labels *labels,
                             size_t category, size_t size)
{
    double *values = allocate(run->rows, sizeof *values);
    size_t count = 0;
    for (size_t item = 0; item < run->rows; item++)
        if ((!competes || competes[item]) && (!labels || labels_has(labels, item, category)) &&
            !isnan(cell_of(run, item, category)))
            values[count++] = cell_of(run, item, category);
    uint32_t *order = sorted_order(values, count, 1);
    double threshold = count ? values[order[count - MIN(size, count)]] : NAN;
    free(order);
    free(values);
    return threshold;
}

void measure_stability(const Runs *runs, const bool *competes, const Labels *labels,
                       CoreMember *members, size_t count)
{
#pragma omp parallel for schedule(dynamic)
    for (size_t category = 0; category < names_count(runs->categories); category++) {
        size_t size = 0;
        for (size_t i = 0; i < count; i++)
            size += members[i].category == category;
        for (const Matrix *run = runs->of; run < runs->of + runs->count && size > 0; run++) {
            double threshold = core_threshold(run, competes, labels, category, size);
            for (size_t i = 0; i < count; i++)
                if (members[i].category == category)
                    members[i].kept += cell_of(run, members[i].item, category) >= threshold;
        }
    }
    for (size_t i = 0; i < count; i++)
        members[i].kept /= (double)runs->count;
}
