#include "models/model_table.h"

#include "base/memory.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/writer.h"

#include <math.h>

#define FORMAT_NAME "kindred-model-"
#define FORMAT FORMAT_NAME "1"

enum { ENTRY, OUTPUT, FEATURE, VALUE, WIDTH };

static const char *const kind_names[] = {
    [MODEL_LOGISTIC] = "logistic",       [MODEL_LINEAR] = "linear",
    [MODEL_GAUSSIAN] = "gaussian",       [MODEL_GAUSSIAN_COUNTS] = "gaussian-counts",
    [MODEL_MULTINOMIAL] = "multinomial",
};

static void write_entry(Writer *out, const char *entry, Text output, Text feature, double value)
{
    write_string(out, entry);
    write_name(out, output);
    write_name(out, feature);
    write_number(out, value);
    end_row(out);
}

static void write_predictor(Writer *out, const Predictor *predictor, Text output,
                            const Names *features)
{
    Text none = text_of("");
    write_string(out, "kind");
    write_name(out, output);
    write_name(out, none);
    write_string(out, kind_names[predictor->kind]);
    end_row(out);
    write_entry(out, "rows", output, none, (double)predictor->rows);
    if (!is_likelihood(predictor->kind)) {
        write_entry(out, "alpha", output, none, predictor->alpha);
        write_entry(out, "penalty", output, none, predictor->penalty);
        write_entry(out, "intercept", output, none, predictor->intercept);
    }
    for (const Term *term = predictor->terms; term < predictor->terms + predictor->count; term++) {
        Text feature = names_get(features, term->feature);
        if (is_gaussian(predictor->kind))
            write_entry(out, "mean", output, feature, term->mean);
        else
            write_entry(out, "weight", output, feature, term->weight);
        if (predictor->kind != MODEL_MULTINOMIAL)
            write_entry(out, "deviation", output, feature, term->deviation);
    }
}

static bool is_finite(const Predictor *predictor)
{
    double sum = predictor->intercept + predictor->penalty;
    for (const Term *term = predictor->terms; term < predictor->terms + predictor->count; term++)
        sum += term->weight + term->mean + term->deviation;
    return isfinite(sum);
}

void print_model(const Model *model)
{
    for (size_t output = 0; output < model->count; output++)
        if (!is_finite(&model->predictors[output]))
            fail("the model of '%.*s' overflows; scale the matrix's values nearer to 1",
                 SHOWN(names_get(model->outputs, output)));

    Writer *out = writer_open(NULL);
    write_header(out, FORMAT " output feature value");
    for (size_t output = 0; output < model->count; output++)
        write_predictor(out, &model->predictors[output], names_get(model->outputs, output),
                        model->features);
    write_entry(out, "end", text_of(""), text_of(""), (double)model->count);
    writer_close(out);
}

// Entries have one order, so the reader asks for each in turn.
typedef struct {
    Table *table;
    const Rows *rows;
    size_t row;
    Names *features, *outputs;
    size_t *last_user; // of each feature: 1 + the output that last named it
    size_t user_capacity;
} Reader;

static _Noreturn void fail_damaged(const Reader *reader, const char *what)
{
    fail_row(reader->rows, reader->row, "%s; restore the model, or make it again with kin-fit",
             what);
}

static void advance(Reader *reader)
{
    if (reader->rows && ++reader->row < reader->rows->count)
        return;
    reader->row = 0;
    do
        reader->rows = table_next(reader->table);
    while (reader->rows && reader->rows->count == 0);
    if (!reader->rows)
        fail_at(table_file(reader->table), 0,
                "the model is cut short before its 'end' row; restore it, or make it again");
}

static bool is_at(const Reader *reader, const char *entry)
{
    return text_is(cell_text(reader->rows, reader->row, ENTRY), entry);
}

static uint32_t name_at(const Reader *reader, size_t column, Names *names)
{
    return cell_name(reader->rows, reader->row, column, names);
}

// The value of this entry, which must be the next of the last output.
static double value_of(const Reader *reader, const char *entry)
{
    size_t output = names_count(reader->outputs) - 1;
    if (!is_at(reader, entry) || name_at(reader, OUTPUT, reader->outputs) != output)
        fail_damaged(reader, format_string("the '%s' of '%.*s' belongs here", entry,
                                           SHOWN(names_get(reader->outputs, output))));
    return cell_number(reader->rows, reader->row, VALUE);
}

static double take(Reader *reader, const char *entry)
{
    double value = value_of(reader, entry);
    advance(reader);
    return value;
}

static ModelKind take_kind(Reader *reader)
{
    size_t known = names_count(reader->outputs);
    if (!is_at(reader, "kind") || name_at(reader, OUTPUT, reader->outputs) != known)
        fail_damaged(reader, "the 'kind' of a new output belongs here");
    for (size_t kind = 0; kind < LENGTH(kind_names); kind++) {
        if (text_is(cell_text(reader->rows, reader->row, VALUE), kind_names[kind])) {
            advance(reader);
            return (ModelKind)kind;
        }
    }
    fail_damaged(reader, "this kind of model is unknown");
}

static Term take_term(Reader *reader, ModelKind kind)
{
    size_t known = names_count(reader->features), user = names_count(reader->outputs);
    Term term = {0};
    if (is_gaussian(kind))
        term.mean = value_of(reader, "mean");
    else
        term.weight = value_of(reader, "weight");
    term.feature = name_at(reader, FEATURE, reader->features);
    reader->last_user = grow(reader->last_user, &reader->user_capacity, known + 1, sizeof(size_t));
    if (term.feature < known && reader->last_user[term.feature] == user)
        fail_damaged(reader, "this feature is given twice");
    reader->last_user[term.feature] = user;
    advance(reader);
    if (kind == MODEL_MULTINOMIAL)
        return term;

    term.deviation = value_of(reader, "deviation");
    if (name_at(reader, FEATURE, reader->features) != term.feature)
        fail_damaged(reader, "this is not the feature of the row above");
    if (term.deviation < 0 || (term.deviation == 0 && is_gaussian(kind)))
        fail_damaged(reader, "a deviation must be above 0");
    advance(reader);
    return term;
}

static Predictor take_predictor(Reader *reader)
{
    Predictor predictor = {.kind = take_kind(reader)};
    value_of(reader, "rows");
    predictor.rows = cell_count(reader->rows, reader->row, VALUE);
    advance(reader);
    if (!is_likelihood(predictor.kind)) {
        predictor.alpha = take(reader, "alpha");
        predictor.penalty = take(reader, "penalty");
        predictor.intercept = take(reader, "intercept");
    }
    size_t capacity = 1;
    predictor.terms = allocate(capacity, sizeof(Term));
    while (!is_at(reader, "kind") && !is_at(reader, "end")) {
        predictor.terms = grow(predictor.terms, &capacity, predictor.count + 1, sizeof(Term));
        predictor.terms[predictor.count++] = take_term(reader, predictor.kind);
    }
    return predictor;
}

static void check_format(const Table *table)
{
    Text format = table_header(table, ENTRY);
    if (!text_starts_with(format, FORMAT_NAME))
        fail_at(table_file(table), 1,
                "this is not a model; give the one that kin-fit writes, not predictions");
    if (!text_is(format, FORMAT))
        fail_at(table_file(table), 1,
                "this Kindred reads " FORMAT ", not %.*s; install a newer one", SHOWN(format));
    if (table_width(table) < WIDTH)
        fail_at(table_file(table), 1, "a model has %d columns; restore it, or make it again",
                WIDTH);
}

// Likelihoods can be compared only if they are of the same observations.
static bool is_comparable(const Model *model)
{
    size_t features = names_count(model->features);
    ModelKind first = model->predictors[0].kind;
    for (const Predictor *p = model->predictors; p < model->predictors + model->count; p++)
        if ((is_likelihood(first) || is_likelihood(p->kind)) &&
            (p->kind != first || p->count != features))
            return false;
    return first != MODEL_GAUSSIAN_COUNTS || features <= 1;
}

Model read_model(const char *path, Reading how)
{
    Reader reader = {table_open(path, how, NULL), .features = names_new(), .outputs = names_new()};
    check_format(reader.table);
    advance(&reader);

    Model model = {.features = reader.features, .outputs = reader.outputs};
    size_t capacity = 0;
    do {
        model.predictors = grow(model.predictors, &capacity, model.count + 1, sizeof(Predictor));
        model.predictors[model.count++] = take_predictor(&reader);
    } while (!is_at(&reader, "end"));

    if (cell_count(reader.rows, reader.row, VALUE) != model.count)
        fail_damaged(&reader, "this is not the number of outputs above");
    if (!is_comparable(&model))
        fail_damaged(
            &reader,
            "the outputs of a gaussian or multinomial model must have one kind and the same axes");
    if (reader.row + 1 < reader.rows->count || table_next(reader.table))
        fail_at(table_file(reader.table), 0, "rows follow the 'end' row; keep one model in a file");
    table_close(reader.table);
    return model;
}
