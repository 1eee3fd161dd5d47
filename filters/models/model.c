#include "models/model.h"

#include "models/likelihood.h"

#include <math.h>
#include <stdlib.h>

void model_free(Model *model)
{
    for (size_t output = 0; output < model->count; output++)
        free(model->predictors[output].terms);
    free(model->predictors);
}

bool is_complete(Inputs inputs, size_t row)
{
    const double *cells = matrix_row(inputs.matrix, row);
    size_t missing = 0;
    for (size_t column = 0; column < inputs.matrix->columns; column++)
        missing += isnan(cells[column]) != 0;
    return missing == 0;
}

static double score_of(const Predictor *predictor, Inputs inputs, size_t row)
{
    if (is_gaussian(predictor->kind))
        return gaussian_surprise(predictor, inputs, row);
    double sum = predictor->intercept, *features = matrix_row(inputs.matrix, row);
    for (size_t k = 0; k < predictor->count; k++)
        sum += predictor->terms[k].weight * features[predictor->terms[k].feature];
    return predictor->kind != MODEL_MULTINOMIAL ? sum : predictor->rows > 0 ? 0 - sum : INFINITY;
}

void model_scores(const Model *model, Inputs inputs, size_t row, double *out)
{
    bool is_known = is_complete(inputs, row);
    for (size_t output = 0; output < model->count; output++)
        out[output] = is_known ? score_of(&model->predictors[output], inputs, row) : NAN;
}

static void scale_to_one(double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    for (size_t i = 0; i < count; i++)
        values[i] = sum == 0 ? 1 / (double)count : values[i] / sum;
}

void make_exclusive(const Matrix *probabilities)
{
    for (size_t row = 0; row < probabilities->rows; row++)
        scale_to_one(matrix_row(probabilities, row), probabilities->columns);
}

// Bayes' rule, with every category as likely as any other beforehand.
static void surprises_to_probabilities(double *scores, size_t count)
{
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, scores[i]);
    for (size_t i = 0; i < count; i++)
        scores[i] = exp(least - scores[i]);
    scale_to_one(scores, count);
}

void model_predict(const Model *model, Inputs inputs, size_t row, double *scores)
{
    model_scores(model, inputs, row, scores);
    if (is_likelihood(model->predictors[0].kind))
        surprises_to_probabilities(scores, model->count);
    for (size_t output = 0; output < model->count; output++)
        if (model->predictors[output].kind == MODEL_LOGISTIC)
            scores[output] = 1 / (1 + exp(-scores[output]));
}

Matrix model_weights(const Model *model)
{
    Matrix weights = matrix_named(model->features, model->outputs);
    weights.id_header = "feature";
    for (size_t output = 0; output < model->count; output++) {
        const Predictor *predictor = &model->predictors[output];
        for (const Term *t = predictor->terms; t < predictor->terms + predictor->count; t++)
            matrix_row(&weights, t->feature)[output] = t->weight * t->deviation;
    }
    return weights;
}

Matrix model_curves(const Model *model)
{
    Names *columns = names_new();
    for (size_t column = 0; column < 2 * names_count(model->features); column++) {
        const char *what = column % 2 ? "deviation" : "mean";
        char *name = format_string("%s %s", names_get(model->features, column / 2).bytes, what);
        names_add(columns, text_of(names_count(model->features) == 1 ? what : name));
        free(name);
    }
    Matrix curves = matrix_named(model->outputs, columns);
    curves.id_header = "category";
    for (size_t output = 0; output < model->count; output++) {
        const Predictor *predictor = &model->predictors[output];
        for (const Term *t = predictor->terms; t < predictor->terms + predictor->count; t++) {
            matrix_row(&curves, output)[2 * (size_t)t->feature] = t->mean;
            matrix_row(&curves, output)[2 * (size_t)t->feature + 1] = t->deviation;
        }
    }
    return curves;
}
